/* See benches/hosts/run. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "speechnet.h"

static char texts[1000][4096];

static void analyze(const spn_analyzer *analyzer, size_t first, size_t count) {
    spn_corpus *corpus = spn_corpus_new();
    spn_table *table = NULL;
    for (size_t i = first; i < first + count; i++) {
        char id[32];
        snprintf(id, sizeof id, "%zu", i);
        spn_corpus_add_text(corpus, spn_cstr(id), spn_cstr(texts[i]), NULL);
    }
    spn_analyze(analyzer, corpus, spn_cstr("measures"), NULL, NULL, &table, NULL);
    assert(spn_table_rows(table) == count);
    spn_table_free(table);
    spn_corpus_free(corpus);
}

int main(void) {
    FILE *file = fopen(getenv("TRANSCRIPTS"), "r");
    spn_options *options = spn_options_new();
    spn_analyzer *analyzer = NULL;
    size_t count = 0;
    assert(file);
    while (count < 1000 && fgets(texts[count], sizeof *texts, file)) count++;
    fclose(file);
    spn_options_set(options, spn_cstr("threads"), spn_cstr("1"), NULL);
    spn_analyzer_new(options, &analyzer, NULL);

    analyze(analyzer, 0, 1);
    clock_t start = clock();
    analyze(analyzer, 0, count);
    clock_t middle = clock();
    for (size_t i = 0; i < 100; i++) analyze(analyzer, i, 1);
    printf("%f %f\n", (double)(middle - start) / CLOCKS_PER_SEC, (double)(clock() - middle) / CLOCKS_PER_SEC);

    spn_analyzer_free(analyzer);
    spn_options_free(options);
    return 0;
}
