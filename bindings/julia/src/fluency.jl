# A vector of strings inside the input holds the items of one list.
as_list(items::AbstractVector{<:Speech}) = all(ismissing, items) ? missing : join(skipmissing(items), '\n')
as_list((id, items)::Pair) = id => as_list(items)
as_list(other) = other

function as_lists(input::AbstractVector)
    is_item(text) = text isa AbstractString && isvalid(text) && occursin(r"^\s*[^,;\s]+\s*$", text)
    if length(input) > 1 && count(is_item, input) > length(input) / 2
        fail(:usage, "each element is taken for a whole list. If they are the items of one, give [items]")
    end
    return map(as_list, input)
end

as_lists(input::Pair) = as_list(input)
# It could be ids and their items, or a table's columns.
as_lists(::AbstractDict{<:Any,<:AbstractVector}) = fail(:usage, "give lists as collect(dict), or a NamedTuple")
as_lists(input) = input

"""
    fluency(input; keywords...) -> NamedTuple

The verbal fluency measures, with a row for each list. A list is a typed string such as `"cat, dog, guinea pig"` or,
after `doc_id =>` or inside a vector, a vector of items. `input` may also be [`Files`](@ref), or a table with an
`item` or a list in each row. The keywords are those of [`analyze`](@ref).

```julia
fluency(["p01" => ["cat", "dog", "lion"], "p02" => "whale, shark, cow"]).mean_similarity
```
"""
fluency(input; keywords...) = run_task("fluency", as_lists(input); keywords...)

"""
    fluency_pairs(input; keywords...) -> NamedTuple

Like [`fluency`](@ref), with a row for each item: its `position`, its `similarity` to the item before, and whether a
cluster `boundary` lies between them.
"""
fluency_pairs(input; keywords...) = run_task("fluency_pairs", as_lists(input); keywords...)
