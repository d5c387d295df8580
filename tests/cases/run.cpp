// Runs the shared cases through the C++ interface. See README.md.
#include <fstream>
#include <iterator>
#include <locale>
#include <set>

#include "speechnet.hpp"

using Row = std::vector<std::string>;

static std::string read_file(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

static Row split(const std::string &text, char separator) {
    Row parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

static std::vector<Row> read_tsv(const std::string &path) {
    std::vector<Row> rows;
    for (const auto &line : split(read_file(path), '\n')) rows.push_back(split(line, '\t'));
    return rows;
}

static speechnet::Table read_table(const std::string &path) {
    const auto rows = read_tsv(path);
    speechnet::Table table;
    for (std::size_t column = 0; column < rows[0].size(); column++) {
        Row cells;
        for (std::size_t row = 1; row < rows.size(); row++) cells.push_back(rows[row][column]);
        table.add_texts(rows[0][column], cells);
    }
    return table;
}

static speechnet::Network build(const std::string &id, const std::vector<Row> &rows) {
    speechnet::Builder builder(id);
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
        const auto &from = row->at(0), &to = row->at(1), &relation = row->at(2);
        builder.node(from).node(to);
        relation == "=" ? builder.merge(from, to) : builder.edge(from, to, relation);
    }
    return builder.build();
}

static std::string run_case(const Row &fields) {
    const auto &task = fields[1], &input = fields[2], &source = fields[3], id = split(source, '.')[0];
    speechnet::Options options;
    for (const auto &option : split(fields[4], ' ')) {
        if (option != "-") options.set(split(option, '=')[0], split(option, '=')[1]);
    }
    const speechnet::Analyzer analyzer(options);
    speechnet::Corpus corpus;
    if (input == "path") corpus.add_path(source);
    if (input == "text") corpus.add_text(id, read_file(source));
    if (input == "conllu") corpus.add_conllu(id, read_file(source));
    if (input == "table") corpus.add_table(read_table(source));
    if (input == "edges") corpus.add_network(build(id, read_tsv(source)));

    if (std::set<std::string>{"json", "graphml", "dot", "svg"}.count(task)) {
        return analyzer.networks(corpus).networks.at(0).export_as(task);
    }
    if (task == "catalogue") return speechnet::measure_catalogue().to_csv();
    if (task == "null") return analyzer.null_model(std::stoul(source), std::stoul(split(source, ' ')[1])).to_csv();
    const auto table = analyzer.table(task, corpus);
    if (task == "conllu" || task == "report") return std::string(*table.texts(table.names().back()).at(0));
    return table.to_csv();
}

int main(int, char **arguments) {
    std::locale::global(std::locale(""));
    const auto cases = read_tsv("../cases.tsv");
    for (auto fields = cases.begin() + 1; fields != cases.end(); ++fields) {
        std::ofstream output(arguments[1] + ("/" + fields->at(0)), std::ios::binary);
        try {
            output << run_case(*fields);
        } catch (const speechnet::Error &error) {
            output << error.what();
        }
    }
}
