/* The tree of regions, and the tallies in each. */
#include "rules/inference/poll.h"

#include "index/lists.h"
#include "rules/inference/majority.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    NlId outer;
    NlId first_tally;
    NlRegionKind kind;
} Region;

enum {
    PROJECT_REGION = 1,
    /* So many getters named after their members show that the project allows it. */
    CUSTOMARY_GETTERS = 3,
    FULL_WEIGHT_VOTES = 40,
    WEIGHT_OF_VOTE = 16,
    SYMBOLS_PER_TALLY = 6,
};

static Region *region_at(const NlPoll *poll, NlId region)
{
    return &g_array_index(poll->regions, Region, region);
}

static NlId add_region(NlPoll *poll, NlRegionKind kind, const char *name, NlId outer)
{
    Region region = {.name = name, .outer = outer, .kind = kind};

    g_array_append_val(poll->regions, region);
    return poll->regions->len - 1;
}

NlPoll *nl_poll_new(const NlIndex *index)
{
    NlPoll *poll = g_new(NlPoll, 1);

    *poll = (NlPoll){
        .index = index,
        .tallies = nl_roomy_array_new(sizeof(NlTally), index->symbols->len / SYMBOLS_PER_TALLY),
        .regions = g_array_new(FALSE, TRUE, sizeof(Region)),
        .file_regions = g_new0(NlId, index->files->len),
        .foreign_files = g_new0(bool, index->files->len),
        .class_regions = g_new0(NlId, index->scopes->len),
        .folder_regions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_array_set_size(poll->tallies, 1);
    g_array_set_size(poll->regions, PROJECT_REGION);
    add_region(poll, NL_REGION_PROJECT, NULL, NL_NONE);
    return poll;
}

void nl_poll_free(NlPoll *poll)
{
    if (!poll)
        return;
    g_array_unref(poll->tallies);
    g_array_unref(poll->regions);
    g_free(poll->file_regions);
    g_free(poll->foreign_files);
    g_free(poll->class_regions);
    g_hash_table_unref(poll->folder_regions);
    g_free(poll);
}

static NlId folder_region(NlPoll *poll, const char *path)
{
    NlId region = PROJECT_REGION;

    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, (size_t)(slash + 1 - path));
        NlId known = GPOINTER_TO_UINT(g_hash_table_lookup(poll->folder_regions, folder));

        region = known ? known : add_region(poll, NL_REGION_FOLDER, folder, region);
        if (!known)
            g_hash_table_insert(poll->folder_regions, g_steal_pointer(&folder),
                                GUINT_TO_POINTER(region));
    }
    if (region != PROJECT_REGION)
        return region;
    if (!poll->top_folder)
        poll->top_folder = add_region(poll, NL_REGION_FOLDER, "./", PROJECT_REGION);
    return poll->top_folder;
}

static NlId region_of(NlPoll *poll, const NlSymbol *symbol)
{
    NlId *file_region = &poll->file_regions[symbol->place.file];
    if (!*file_region) {
        const char *path = nl_index_path(poll->index, symbol->place.file);
        *file_region = add_region(poll, NL_REGION_FILE, path, folder_region(poll, path));
    }

    const NlScope *scope = nl_index_scope(poll->index, symbol->scope);
    if ((scope->kind != NL_SCOPE_CLASS && scope->kind != NL_SCOPE_ENUM) || !scope->owner)
        return *file_region;
    NlId *class_region = &poll->class_regions[symbol->scope];
    if (!*class_region) {
        const char *name = nl_index_name(poll->index, scope->owner);
        *class_region =
            *name ? add_region(poll, NL_REGION_CLASS, name, *file_region) : *file_region;
    }
    return *class_region;
}

static NlId find_tally(const NlPoll *poll, NlId region, NlLanguage language, NlGroup group)
{
    for (NlId id = region_at(poll, region)->first_tally; id; id = nl_poll_tally(poll, id)->next) {
        const NlTally *tally = nl_poll_tally(poll, id);
        if (tally->group == group && tally->language == language)
            return id;
    }
    return NL_NONE;
}

static NlId add_tally(NlPoll *poll, NlId region, NlLanguage language, NlGroup group)
{
    NlId known = find_tally(poll, region, language, group);
    if (known || !region || !group)
        return known;

    Region *record = region_at(poll, region);
    NlTally tally = {
        .region = region, .region_kind = record->kind, .language = language, .group = group};
    tally.outer = add_tally(poll, record->outer, language, group);
    tally.pool = add_tally(poll, region, language, nl_group_traits(group)->pools[language]);
    tally.next = record->first_tally;
    record->first_tally = poll->tallies->len;
    if (region == PROJECT_REGION)
        poll->project_tallies[language][group] = poll->tallies->len;
    g_array_append_val(poll->tallies, tally);
    return record->first_tally;
}

NlId nl_poll_add_tally(NlPoll *poll, const NlSymbol *symbol, NlGroup group)
{
    NlId region = region_of(poll, symbol);
    NlId *recent = &poll->recent_tallies[symbol->language][group];

    if (nl_poll_tally(poll, *recent)->region != region)
        *recent = add_tally(poll, region, symbol->language, group);
    return *recent;
}

/* One header that copies a foreign interface must not outvote the folder around it. */
static void weigh_votes(NlTally *tally)
{
    for (NlAspect aspect = 0; aspect < NL_ASPECT_COUNT; aspect++) {
        uint32_t total = nl_majority_total(tally, aspect);
        double scale = total > FULL_WEIGHT_VOTES ? sqrt((double)FULL_WEIGHT_VOTES / total) : 1;

        for (unsigned i = nl_first_choice(aspect); i < nl_first_choice(aspect + 1); i++)
            tally->weights[i] = (uint32_t)(tally->votes[i] * scale * WEIGHT_OF_VOTE);
    }
}

static void add_votes(NlTally *sum, const NlTally *part)
{
    for (unsigned i = 0; i < NL_ALL_CHOICES; i++) {
        sum->votes[i] += part->votes[i];
        sum->weights[i] += part->weights[i];
    }
    for (unsigned i = 0; i < NL_COUNTED_COUNT; i++)
        sum->counts[i] += part->counts[i];
    for (unsigned i = 0; i < NL_CASE_CHOICES && sum->region_kind == NL_REGION_FOLDER; i++) {
        uint32_t largest =
            part->region_kind == NL_REGION_FILE ? part->votes[i] : part->largest_files[i];
        sum->largest_files[i] = MAX(sum->largest_files[i], largest);
    }
}

static bool holds_cpp_methods(const NlTally *tally)
{
    return tally->language == NL_LANGUAGE_C && tally->group == NL_GROUP_METHODS;
}

/* Where accessors are a custom beside the methods' case, they don't vote against that. */
static void set_accessors_aside(NlPoll *poll)
{
    NlTally sum = {0};

    for (NlId id = 1; id < poll->tallies->len; id++) {
        if (holds_cpp_methods(nl_poll_tally(poll, id)))
            add_votes(&sum, nl_poll_tally(poll, id));
    }
    poll->has_plain_accessors = sum.counts[NL_COUNTED_SNAKE_GETTERS] >= CUSTOMARY_GETTERS &&
                                sum.votes[NL_CASE_PASCAL] + sum.counts[NL_COUNTED_SNAKE_ACCESSORS] >
                                    sum.votes[NL_CASE_SNAKE] + sum.votes[NL_CASE_CAMEL];
    for (NlId id = 1; poll->has_plain_accessors && id < poll->tallies->len; id++) {
        NlTally *tally = nl_poll_tally(poll, id);
        tally->votes[NL_CASE_SNAKE] -= tally->counts[NL_COUNTED_SNAKE_ACCESSORS];
    }
}

static void count_lawful_votes(NlPoll *poll)
{
    for (NlId id = poll->tallies->len - 1; id > 0; id--) {
        NlTally *tally = nl_poll_tally(poll, id);
        NlRuling ruling = tally->rulings[NL_ASPECT_CASE];
        if (tally->language != NL_LANGUAGE_C || tally->region_kind == NL_REGION_CLASS ||
            nl_group_is_pool(tally->group))
            continue;
        if (tally->region_kind == NL_REGION_FILE && ruling.exists)
            tally->lawful[ruling.choice] = tally->votes[ruling.choice];
        for (unsigned i = 0; i < NL_CASE_CHOICES; i++) {
            if (tally->outer)
                nl_poll_tally(poll, tally->outer)->lawful[i] += tally->lawful[i];
            else if (tally->pool)
                nl_poll_tally(poll, tally->pool)->lawful[i] += tally->lawful[i];
        }
    }
}

void nl_poll_close(NlPoll *poll)
{
    set_accessors_aside(poll);
    /* A pool is summed from its groups, once they hold the votes of their inner regions. */
    for (NlId id = poll->tallies->len - 1; id > 0; id--) {
        NlTally *tally = nl_poll_tally(poll, id);
        if (tally->region_kind >= NL_REGION_FILE)
            weigh_votes(tally);
        if (tally->outer && !nl_group_is_pool(tally->group))
            add_votes(nl_poll_tally(poll, tally->outer), tally);
        if (tally->pool)
            add_votes(nl_poll_tally(poll, tally->pool), tally);
    }
    for (NlId id = 1; id < poll->tallies->len; id++)
        nl_majority_rule(poll, id);
    count_lawful_votes(poll);
    for (NlId file = 1; file < poll->index->files->len; file++)
        poll->foreign_files[file] =
            nl_majority_is_foreign(poll, region_at(poll, poll->file_regions[file])->first_tally);
}

NlId nl_poll_first_tally(const NlPoll *poll, NlId region)
{
    return region_at(poll, region)->first_tally;
}

const char *nl_poll_region_name(const NlPoll *poll, NlId region)
{
    return region_at(poll, region)->name;
}
