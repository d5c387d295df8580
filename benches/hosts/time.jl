# See benches/hosts/run.
using SpeechNet

seconds() = @ccall(clock()::Clong) / 1e6
texts = readlines(ENV["TRANSCRIPTS"])

analyze(texts[1:1]; threads = 1)
start = seconds()
@assert length(analyze(texts; threads = 1).doc_id) == length(texts)
middle = seconds()
for index in 1:100
    analyze(texts[index:index]; threads = 1)
end
println(middle - start, " ", seconds() - middle)
