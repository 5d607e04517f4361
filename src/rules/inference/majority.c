/* Decides each region's conventions, from the project inwards. */
#include "rules/inference/majority.h"

enum {
    /* A majority is clear at this share, which rises once there are enough votes to measure it. */
    CLEAR_PERCENT_OF_FEW = 75,
    CLEAR_PERCENT_OF_MANY = 80,
    MANY_VOTES = 50,
    /* The share that an affix needs, and any region that is to decide for itself. */
    VERY_CLEAR_PERCENT = 85,
    /* Where fewer names than this keep to the convention around them, it may not hold. */
    SPLIT_PERCENT = 66,
    /* The votes that make a convention where there is none, and that overrule PEP 8. */
    ENOUGH_VOTES = 6,
    ENOUGH_VOTES_AGAINST_PEP8 = 9,
    /* So few names that are split show no intent, and the default applies. */
    FEW_VOTES = 24,
    /* So many that all agree are spared their pool's convention. */
    UNANIMOUS_VOTES = 3,
    FOREIGN_FILE_VOTES = 16,
    /* A project has habits once it has so many names in a group, or in a language. */
    SETTLED_GROUP_NAMES = 30,
    SETTLED_LANGUAGE_NAMES = 300,
};

/* How many dissenting names make a region large enough to go its own way. */
static const uint32_t dialect_votes[] = {
    [NL_REGION_FOLDER] = 15,
    [NL_REGION_FILE] = 12,
    [NL_REGION_CLASS] = 9,
};

typedef struct {
    NlRuling ruling; /* for the leading choice; it exists if that is a clear majority */
    uint32_t leading;
    uint32_t total;
    unsigned percent; /* the leading choice's share of the weight */
} Count;

/* A name that fits no case style counts for none and against none. */
static unsigned first_counted(NlAspect aspect)
{
    return nl_first_choice(aspect) + (aspect == NL_ASPECT_CASE);
}

uint32_t nl_majority_total(const NlTally *tally, NlAspect aspect)
{
    uint32_t total = 0;

    for (unsigned i = first_counted(aspect); i < nl_first_choice(aspect + 1); i++)
        total += tally->votes[i];
    return total;
}

static Count count_votes(const NlTally *tally, NlId id, NlAspect aspect)
{
    Count count = {.ruling.source = id};
    unsigned leader = first_counted(aspect);
    uint64_t weight = 0;

    for (unsigned i = leader; i < nl_first_choice(aspect + 1); i++) {
        count.total += tally->votes[i];
        weight += tally->weights[i];
        leader = tally->weights[i] > tally->weights[leader] ? i : leader;
    }
    if (weight == 0)
        return count;
    unsigned clear = count.total < MANY_VOTES ? CLEAR_PERCENT_OF_FEW : CLEAR_PERCENT_OF_MANY;
    count.leading = tally->votes[leader];
    count.percent = (unsigned)(tally->weights[leader] * 100ULL / weight);
    count.ruling.choice = (uint8_t)(leader - nl_first_choice(aspect));
    count.ruling.exists = count.percent >= (aspect == NL_ASPECT_CASE ? clear : VERY_CLEAR_PERCENT);
    return count;
}

/* Whether so many names depart from the convention around a region that it does not hold there. */
static bool is_split(const NlTally *tally, NlAspect aspect, Count count, unsigned outer_choice)
{
    uint64_t keeping = nl_tally_votes(tally, aspect, outer_choice);
    uint64_t departing = count.total - keeping;

    /* One file with a dialect of its own does not split its folder. */
    for (unsigned style = NL_CASE_SNAKE; aspect == NL_ASPECT_CASE && style < NL_CASE_CHOICES;
         style++)
        departing -= style == outer_choice ? 0 : tally->largest_files[style];
    return departing >= dialect_votes[tally->region_kind] &&
           keeping * 100 < (keeping + departing) * SPLIT_PERCENT;
}

static NlRuling rule_inner_region(const NlTally *tally, NlAspect aspect, Count count,
                                  NlRuling outer)
{
    uint32_t large = dialect_votes[tally->region_kind];

    if (!outer.exists)
        return count.percent >= VERY_CLEAR_PERCENT && count.leading >= ENOUGH_VOTES ? count.ruling
                                                                                    : outer;
    if (count.ruling.choice == outer.choice && count.ruling.exists && count.leading >= ENOUGH_VOTES)
        return count.ruling;
    if (count.percent >= VERY_CLEAR_PERCENT && count.leading >= large)
        return count.ruling;
    return is_split(tally, aspect, count, outer.choice) ? (NlRuling){0} : outer;
}

static NlRuling rule_project_case(NlTally *tally, Count count)
{
    bool is_python = tally->language == NL_LANGUAGE_PYTHON;
    NlCase pep8 = is_python ? nl_group_traits(tally->group)->pep8 : NL_CASE_UNSET;
    bool has_default = pep8 || (is_python && tally->pool);
    bool is_against_default = has_default && count.ruling.choice != (pep8 ? pep8 : NL_CASE_SNAKE);

    if (count.ruling.exists &&
        count.leading >= (is_against_default ? ENOUGH_VOTES_AGAINST_PEP8 : ENOUGH_VOTES))
        return count.ruling;
    if (count.total >= (is_python ? FEW_VOTES : ENOUGH_VOTES))
        return (NlRuling){0};
    tally->borrows = tally->pool;
    return (NlRuling){.choice = pep8, .exists = pep8 != NL_CASE_UNSET};
}

static NlRuling borrow_case(const NlPoll *poll, const NlTally *tally, Count count)
{
    NlRuling pooled = nl_poll_tally(poll, tally->pool)->rulings[NL_ASPECT_CASE];
    bool is_unanimous = count.leading >= UNANIMOUS_VOTES && count.leading == count.total;

    if (tally->language == NL_LANGUAGE_C && is_unanimous && count.ruling.choice != pooled.choice)
        return (NlRuling){0};
    return pooled;
}

/* A region with few names of one group still shows its dialect in the related groups. */
static bool follows_pool_dialect(const NlPoll *poll, const NlTally *tally, Count count)
{
    const NlTally *pool = nl_poll_tally(poll, tally->pool);
    NlRuling pooled = pool->rulings[NL_ASPECT_CASE];
    NlRuling outer = nl_poll_tally(poll, pool->outer)->rulings[NL_ASPECT_CASE];
    bool is_dialect = pooled.source == tally->pool && outer.exists && outer.choice != pooled.choice;

    return tally->pool && is_dialect && (!count.total || count.ruling.choice == pooled.choice) &&
           nl_tally_votes(pool, NL_ASPECT_CASE, pooled.choice) >=
               2 * dialect_votes[tally->region_kind];
}

static NlRuling rule_case(const NlPoll *poll, NlTally *tally, NlId id)
{
    const NlTally *outer = nl_poll_tally(poll, tally->outer);
    Count count = count_votes(tally, id, NL_ASPECT_CASE);
    uint32_t mixed = nl_tally_votes(tally, NL_ASPECT_CASE, NL_CHOICE_MIXED);

    /* Names such as `Shape_get_area` are a custom too, though none that can be enforced. */
    if (mixed > count.total && mixed >= MAX(dialect_votes[tally->region_kind], ENOUGH_VOTES))
        return (NlRuling){0};
    if (!tally->outer) {
        NlRuling ruling = rule_project_case(tally, count);
        return tally->borrows ? borrow_case(poll, tally, count) : ruling;
    }
    tally->borrows = outer->borrows && outer->rulings[NL_ASPECT_CASE].exists;
    if (tally->borrows || follows_pool_dialect(poll, tally, count))
        return nl_poll_tally(poll, tally->pool)->rulings[NL_ASPECT_CASE];
    return rule_inner_region(tally, NL_ASPECT_CASE, count, outer->rulings[NL_ASPECT_CASE]);
}

static NlRuling rule_affix(const NlPoll *poll, const NlTally *tally, NlId id, NlAspect aspect)
{
    Count count = count_votes(tally, id, aspect);

    if (tally->outer)
        return rule_inner_region(tally, aspect, count,
                                 nl_poll_tally(poll, tally->outer)->rulings[aspect]);
    return count.ruling.exists && count.leading >= ENOUGH_VOTES ? count.ruling : (NlRuling){0};
}

uint32_t nl_majority_name_count(const NlPoll *poll, NlLanguage language)
{
    uint32_t count = 0;

    for (NlGroup group = NL_GROUP_FUNCTIONS; !nl_group_is_pool(group); group++)
        count += nl_poll_project_tally(poll, language, group)->counts[NL_COUNTED_NAMES];
    return count;
}

static bool is_settled(const NlPoll *poll, const NlTally *project)
{
    return project->counts[NL_COUNTED_NAMES] >= SETTLED_GROUP_NAMES ||
           nl_majority_name_count(poll, project->language) >= SETTLED_LANGUAGE_NAMES;
}

void nl_majority_rule(NlPoll *poll, NlId id)
{
    NlTally *tally = nl_poll_tally(poll, id);
    const NlGroupTraits *traits = nl_group_traits(tally->group);

    tally->is_settled = !tally->outer && is_settled(poll, tally);
    tally->rulings[NL_ASPECT_CASE] = rule_case(poll, tally, id);
    if (traits->takes_prefix)
        tally->rulings[NL_ASPECT_PREFIX] = rule_affix(poll, tally, id, NL_ASPECT_PREFIX);
    if (traits->takes_suffix)
        tally->rulings[NL_ASPECT_SUFFIX] = rule_affix(poll, tally, id, NL_ASPECT_SUFFIX);

    /* The files at the top decide for themselves only where folders split the project. */
    for (NlAspect aspect = 0; tally->region == poll->top_folder && aspect < NL_ASPECT_COUNT;
         aspect++) {
        NlRuling outer = nl_poll_tally(poll, tally->outer)->rulings[aspect];
        tally->rulings[aspect] = outer.exists ? outer : tally->rulings[aspect];
    }
}

bool nl_majority_is_foreign(const NlPoll *poll, NlId first_tally)
{
    uint32_t keeping = 0;
    uint32_t total = 0;

    for (NlId id = first_tally; id; id = nl_poll_tally(poll, id)->next) {
        const NlTally *tally = nl_poll_tally(poll, id);
        NlRuling ruling = tally->rulings[NL_ASPECT_CASE];
        bool is_telling = ruling.choice != NL_CASE_UPPER && !nl_group_is_pool(tally->group);
        if (ruling.exists && ruling.source && is_telling) {
            keeping += nl_tally_votes(tally, NL_ASPECT_CASE, ruling.choice);
            total += nl_majority_total(tally, NL_ASPECT_CASE);
        }
    }
    return total - keeping >= FOREIGN_FILE_VOTES && total - keeping > keeping;
}
