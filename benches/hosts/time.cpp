// See benches/hosts/run.
#include <cassert>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>

#include "speechnet.hpp"

static double seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int main() {
    std::ifstream file(std::getenv("TRANSCRIPTS"));
    std::vector<std::string> texts;
    for (std::string line; std::getline(file, line);) texts.push_back(line);
    const speechnet::Analyzer analyzer({{"threads", 1}});

    analyzer.analyze(texts.at(0));
    const double start = seconds();
    speechnet::Corpus corpus;
    for (std::size_t i = 0; i < texts.size(); i++) corpus.add_text(std::to_string(i), texts[i]);
    assert(analyzer.analyze(corpus).rows() == texts.size());
    const double middle = seconds();
    for (std::size_t i = 0; i < 100; i++) analyzer.analyze(texts.at(i));
    std::cout << middle - start << ' ' << seconds() - middle << '\n';
}
