/* Eight threads share one analyzer and one corpus, and each gets what a single thread does. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "speechnet.h"

#define S spn_cstr
#define THREADS 8

static spn_analyzer *analyzer;
static spn_corpus *corpus;

typedef struct {
    pthread_t thread;
    spn_string *csv;
} job;

static int32_t check_thread(size_t done, size_t total, void *caller) {
    assert(done <= total && pthread_equal(*(pthread_t *)caller, pthread_self()));
    return 0;
}

static void *measure(void *data) {
    pthread_t self = pthread_self();
    spn_table *table = NULL;
    spn_error *error = NULL;
    assert(spn_analyze(analyzer, corpus, S("nothing"), NULL, NULL, &table, &error) == SPN_ERROR_USAGE);
    spn_error_free(error);
    assert(spn_analyze(analyzer, corpus, S("measures"), check_thread, &self, &table, NULL) == SPN_OK);
    assert(spn_table_rows(table) == 2 && spn_table_to_csv(table, &((job *)data)->csv, NULL) == SPN_OK);
    spn_table_free(table);
    return NULL;
}

int main(void) {
    job jobs[THREADS], alone;
    corpus = spn_corpus_new();
    assert(spn_analyzer_new(NULL, &analyzer, NULL) == SPN_OK);
    assert(spn_corpus_add_text(corpus, S("a"), S("I see a man. He wears a black hat."), NULL) == SPN_OK);
    assert(spn_corpus_add_text(corpus, S("b"), S("A girl feeds the ducks. A dog chases them."), NULL) == SPN_OK);

    /* The threads go first, so that they also race to load the models and to fill the cache of nulls. */
    for (int i = 0; i < THREADS; i++) assert(pthread_create(&jobs[i].thread, NULL, measure, &jobs[i]) == 0);
    for (int i = 0; i < THREADS; i++) assert(pthread_join(jobs[i].thread, NULL) == 0);
    measure(&alone);
    spn_analyzer_free(analyzer);
    spn_corpus_free(corpus);

    for (int i = 0; i < THREADS; i++) {
        assert(strcmp(spn_string_view(jobs[i].csv).data, spn_string_view(alone.csv).data) == 0);
        spn_string_free(jobs[i].csv);
    }
    spn_string_free(alone.csv);
    puts("ok");
    return 0;
}
