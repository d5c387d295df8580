@testset "a matrix is read either way round, and in place" begin
    # The cosines of neighbours are 3/5 and 4/5.
    rows = [1.0 0; 3 4; 0 2]
    strided = @view [1.0 9 0; 9 9 9; 3 9 4; 9 9 9; 0 9 2][1:2:5, 1:2:3]
    backwards = @view rows[3:-1:1, :]
    for (matrix, dims) in [(rows, 1), (permutedims(rows), 2), (strided, 1), (rows', 2), (backwards, 1), (Int.(rows), 1)]
        @test embedding_coherence(matrix; dims).coherence_encoder ≈ [0.7]
    end
    large = rand(1000, 1000)
    for matrix in (large, large', view(large, 2:1000, :))
        embedding_coherence(matrix; dims = 2)
        @test @allocated(embedding_coherence(matrix; dims = 2)) < sizeof(large) / 20
    end
end

@testset "keys say whose sentences or words they are" begin
    texts = ["a" => "A dog runs. It barks.", "b" => "Cats sleep. They purr."]
    vectors = [1.0 3 3 0; 0 4 4 2]
    @test embedding_coherence(vectors, speech_sentences(texts); dims = 2).coherence_encoder ≈ [0.6, 0.8]
    words = speech_words(texts[2])
    @test embedding_coherence(vectors[:, [1, 1, 2, 2]], words; dims = 2, pooling = :mean_all).coherence_mean_all ≈
          [0.6]
    @test_throws SpeechNetError embedding_coherence(vectors, words; dims = 1)
end

@testset "a fitted space is a vector file, and never replaces an input" begin
    texts = repeat(["A dog chases a cat. The cat climbs a tree.", "A man sails a boat. The boat leaves port."], 3)
    space = fit_lsa(tempname() * ".vec", texts)
    @test !any(ismissing, analyze(texts; vectors = space).coherence_mean_content)
    @test_throws "is an input" fit_lsa(space, Files(space))
end

@testset "a fluency list may be typed, a vector or a long table" begin
    items = ["cat", "guinea pig", "whale", "cat"]
    typed = fluency("p" => "cat, guinea pig, whale, cat")
    @test (typed.items, typed.repetitions) == ([4], [1])
    @test isequal(fluency("p" => items), typed) && isequal(fluency(["p" => items]), typed)
    @test fluency((doc_id = fill("p", 4), item = items)).mean_similarity == typed.mean_similarity
    @test sum(skipmissing(fluency_pairs([items]).similarity)) / 3 ≈ only(typed.mean_similarity)
    @test_throws "give [items]" fluency(items)
end
