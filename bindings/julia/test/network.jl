@testset "a network is built from edges and merges" begin
    @test built().edges.from == ["i", "man", "hat"]
    @test built().nodes.name == ["i", "man", "hat", "black"]
    # Of the 220 graphs in G(4, 3), 128 are connected and 92 have two components.
    @test only(analyze(built()).connected_components_z) ≈ (1 - 312 / 220) / sqrt(128 * 92 / 220^2)
    @test_throws "a name is missing" Network((from = ["a", missing], to = ["b", "b"]))
    @test_throws "differ in length" Network((from = ["a", "b"], to = ["b"]))
    @test_throws "did you mean edges" built().edge
end

@testset "a builder takes its parts in any order" begin
    builder = addedge!(NetworkBuilder(), 1, 2, "wears")
    @test_throws "edge 1 names an unknown node" Network(builder)
    foreach(((name, label),) -> addnode!(builder, name; label), enumerate(["he", "hat", "man", "dog"]))
    found = Network(mergenodes!(builder, 3, 1))
    @test (found.edges.from, found.edges.to, found.unconnected.label) == (["man"], ["hat"], ["dog"])
end

@testset "networks from text have the text's network measures" begin
    texts = ["a" => PICTURE, "b" => "A girl feeds the ducks."]
    @test isequal(analyze(networks(texts)).cc_size_max_z, analyze(texts).cc_size_max_z)
    @test networks(texts)[2] == network(texts[2])
    @test_throws "2 networks" network(texts)
end

@testset "a network survives being saved" begin
    path = tempname() * ".json"
    write_network(path, built())
    @test_throws SpeechNetError write_network(path, built(); format = :png)
    @test read_network(path) == sent(built()) == built()
    @test startswith(export_network(built(), :dot), "digraph")
end

@testset "a network is shown" begin
    @test repr(built()) == "Network(\"built\": 4 nodes, 3 edges, 1 component)"
    @test occursin("\n  man -[wears]-> hat\n", repr("text/plain", built()))
    @test occursin(r"<svg.*>wears<"s, repr("image/svg+xml", built()))
end
