# Builds the Rust library, and writes src/Makevars and the headers that other packages link to.
#
# SPEECHNET_LIB_DIR      a folder that holds a libspeechnet.a of this version, to use instead of building one
# SPEECHNET_CARGO_FLAGS  more arguments for cargo, such as --offline
# CARGO_TARGET_DIR       where cargo builds; by default a folder that is removed afterwards

crate <- "src/rust"

find_cargo <- function() {
  found <- Sys.which(c("cargo", file.path(Sys.getenv(c("HOME", "USERPROFILE")), ".cargo", "bin", "cargo")))
  if (!any(nzchar(found))) stop("speechnet is built with cargo, which was not found. See https://rustup.rs")
  found[nzchar(found)][[1]]
}

# Returns the archive and the system libraries that it needs.
build <- function() {
  cargo <- find_cargo()
  system2(file.path(dirname(cargo), "rustc"), "--version")
  target <- Sys.getenv("CARGO_TARGET_DIR")
  if (!nzchar(target)) target <- "src/target"
  triple <- if (.Platform$OS.type == "windows") "x86_64-pc-windows-gnu"
  arguments <- c(
    "rustc --release --locked --lib --crate-type staticlib --color never",
    "--manifest-path", file.path(crate, "Cargo.toml"), "--target-dir", shQuote(target),
    sprintf("--target %s", triple), Sys.getenv("SPEECHNET_CARGO_FLAGS"), "-- --print native-static-libs"
  )
  if (system2(cargo, arguments) != 0) stop("cargo could not build speechnet")
  # The first run shows its progress. This one has nothing to compile, and repeats the compiler's notes.
  notes <- system2(cargo, arguments, stdout = TRUE, stderr = TRUE)
  list(
    folder = paste(c(target, triple, "release"), collapse = "/"),
    libraries = sub(".*native-static-libs: ", "", grep("native-static-libs: ", notes, value = TRUE))
  )
}

write_makevars <- function(rust) {
  archive <- normalizePath(file.path(rust$folder, "libspeechnet.a"), winslash = "/", mustWork = TRUE)
  # Without this, the shared object would export every symbol of the Rust standard library.
  hide <- if (Sys.info()[["sysname"]] == "Linux") "-Wl,--exclude-libs,ALL -Wl,--gc-sections"
  writeLines(c(
    "PKG_CPPFLAGS = -I../inst/include",
    "PKG_CFLAGS = $(C_VISIBILITY)",
    paste("PKG_LIBS =", shQuote(archive), rust$libraries, hide),
    "all: $(SHLIB)",
    "\trm -rf target",
    "$(OBJECTS): Makevars"
  ), "src/Makevars")
}

# The list of functions comes from the header, so that it is never out of date.
write_headers <- function() {
  headers <- file.path(crate, "include", c("speechnet.h", "speechnet.hpp"))
  stopifnot(file.copy(headers, "inst/include", overwrite = TRUE))
  prototypes <- grep("^(?!typedef)\\w.*\\bspn_\\w+\\(", readLines(headers[1]), value = TRUE, perl = TRUE)
  functions <- sub(".*\\b(spn_\\w+)\\(.*", "\\1", prototypes, perl = TRUE)
  writeLines(c(
    "/* Generated from speechnet.h. Include speechnet_r.h instead. */",
    "#ifdef SPN_R_EACH", sprintf("SPN_R_EACH(%s)", functions),
    "#else", sprintf("#define %s SPN_R_CALL(%s)", functions, functions), "#endif"
  ), "inst/include/speechnet_functions.h")
}

if (!file.exists(file.path(crate, "src", "lib.rs"))) {
  stop("the links in ", crate, " lead nowhere. Install the tarball that R CMD build makes in a full checkout")
}
write_headers()
prebuilt <- Sys.getenv("SPEECHNET_LIB_DIR")
write_makevars(if (nzchar(prebuilt)) list(folder = prebuilt, libraries = "-lpthread -ldl -lm") else build())
