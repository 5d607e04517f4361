/* How the names of one sort are written around a symbol: beside it, in its class and file, and
 * wherever they open with the same word. Functions and methods are one sort, and so is all data. */
#pragma once

#include "rules/inference/survey.h"

/* Of the other names of several words. */
typedef struct {
    unsigned keeping; /* those in the expected case */
    unsigned alike;   /* those in the symbol's own */
} NlSplit;

static inline void nl_split_count(NlSplit *split, NlCase style, NlCase own, NlCase expected)
{
    split->keeping += style == expected;
    split->alike += style == own && style != NL_CASE_ANY;
}

/* A family with so many more names in the expected case is not counted to its end. */
enum {
    NL_DECISIVE_LEAD = 16
};

typedef struct {
    NlCase own;
    NlCase expected;
    NlSplit next_door; /* the declaration before it and the one after it */
    NlSplit nearby;    /* three on each side */
    NlSplit scope;
    NlSplit file;
    NlSplit file_family; /* those in the file that open with its first word */
    NlSplit family;      /* those in the project that do */
} NlPeers;

/* The case of a name without its customary affixes: NL_CASE_ANY for one word, and NL_CHOICE_MIXED
 * where it fits no style. */
NlCase nl_peer_case(const NlSurvey *survey, NlId judged, const char *name);

NlPeers nl_peers_of(const NlSurvey *survey, NlId symbol);
/* Whether several of the nearby names keep to the convention, and none is alike. */
bool nl_peers_contradict(const NlPeers *peers);
/* Whether they do so for a function, or for data in camelCase, which is the commonest slip. */
bool nl_is_lone_slip(const NlSurvey *survey, NlId symbol);
