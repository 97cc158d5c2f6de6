/* Every bound that can change a result or refuse an input. Each comment says what is counted, then what passing the
 * bound costs:
 *
 *   Error    the command stops with a message and status 2.
 *   Assumed  the result is marked as resting on an assumption.
 *   Coarser  the analysis knows less, so a level may fall toward Basic.
 *
 * Caps on what is printed, and sizes of buffers and caches, stand beside their code. */
#ifndef ES_BASE_LIMITS_H
#define ES_BASE_LIMITS_H

/* ---- Input files ---- */

enum {
    /* Bytes of a file, of a folder that is read whole, or of a baseline. Error. */
    ES_LARGEST_FILE = 256 << 20,
    /* A number in an environment variable. Error. */
    ES_LARGEST_SETTING = 1000000,
    /* Symbolic links followed to a file of a commit. Error. */
    ES_MOST_GIT_LINKS = 8,
    /* Staged files held in memory. The rest are read from disk, where an edit during the run is seen. */
    ES_MOST_PINNED_FILES = 200,
    /* Bytes of a compilation database. Error. */
    ES_LARGEST_DATABASE = 1 << 30,
    /* Bytes of one of its entries. Error. */
    ES_LARGEST_DATABASE_ENTRY = 4 << 20,
    /* Its entries. Error. */
    ES_MOST_DATABASE_ENTRIES = 1000000,
    /* Response files of one command. Error. */
    ES_MOST_RESPONSE_FILES = 256,
    /* Their bytes in all. Error. */
    ES_MOST_RESPONSE_BYTES = 4 << 20,
    /* Bytes of a file without an extension. It is not taken for a header, and is audited only if one includes it. */
    ES_LARGEST_BARE_HEADER = 4 << 20,
    /* Bytes of a glob. Error. */
    ES_LONGEST_GLOB = 4096,
    /* Expansions of a glob's braces. Error. */
    ES_MOST_GLOB_ALTERNATIVES = 4096,
    /* Bytes of a list of globs, expanded. Error. */
    ES_MOST_GLOB_BYTES = 4 << 20,
    /* Bytes of a GCC driver that is searched for its minor version, which is otherwise guessed. */
    ES_LARGEST_COMPILER_DRIVER = 32 << 20,
    /* A part of a compiler's version. It and the parts after it read as 0. */
    ES_LARGEST_VERSION_PART = 99,
    /* A file that `esaudit extract` writes. Error. */
    ES_LARGEST_SHARD_MIB = 2048,
    /* Packs named by the rules. Error. */
    ES_MOST_PACKS = 100,
    /* All compiled patterns. Error. */
    ES_MOST_PATTERN_MIB = 16,
    /* Steps of one match. A matcher that does not backtrack takes over; error if that fails too. */
    ES_MOST_MATCH_STEPS = 100000,
    /* Memory of one match. The same. */
    ES_MOST_MATCH_KIB = 16 * 1024,
    /* Integers of workspace for the matcher that does not backtrack. Error. */
    ES_MATCH_WORKSPACE = 8192,
    /* Fields of an invariant. Error in a rule; a warning for a checking method, whose later fields are ignored. */
    ES_MOST_INVARIANT_FIELDS = 32,
    /* Arguments that a rule can name, one bit each. Error. */
    ES_MOST_RULE_ARGUMENTS = 64,
    /* A size in the rules. Error. */
    ES_LARGEST_RULE_MIB = 1000000,
    /* A number of points in the rules. Error. */
    ES_MOST_RULE_POINTS = 1000000,
    /* Nested conditions in a model. Error. */
    ES_DEEPEST_MODEL_CONDITION = 8,
    /* Selectors of an operand in a model. Error. */
    ES_MOST_SELECTORS = 3,
    /* Operands of a step in a model. Error. */
    ES_MOST_OPERANDS = 5,
};

/* ---- Front end ---- */

enum {
    /* Time for one unit, unless the user sets another. The unit is reported as failed. */
    ES_DEFAULT_PARSE_SECONDS = 600,
    /* Memory for one unit. The same. */
    ES_DEFAULT_PARSE_MIB = 8192,
    /* The newest version looked for in Debian's folders. A newer one is not found there. */
    ES_NEWEST_LIBCLANG_SOUGHT = 40,
    /* Nested includes followed for a shared preamble. It ends there, which only costs time. */
    ES_DEEPEST_PREAMBLE_INCLUDE = 32,
    /* Headers in a shared preamble. The same. */
    ES_MOST_PREAMBLE_HEADERS = 512,
    /* Nested shared parses, each of which takes one of the compiler's 200 levels of inclusion. The same. */
    ES_DEEPEST_TRUNK = 24,
    /* Units parsed in one run that still get a kept preamble each. More are no edit of a few sources. Slower: none
       does. */
    ES_MOST_PRECOMPILED_UNITS = 4,
    /* Bytes of headers that are worth precompiling. Fewer parse in about a tenth of a second. */
    ES_FEWEST_PRECOMPILED_BYTES = 2 << 20,
    /* How many times that size the cache must have room for. Slower: the unit gets no preamble. */
    ES_PRECOMPILED_GROWTH = 8,
    /* Macros that only name another macro, in a row. Only a circle of them, which expands to no call, is this long. */
    ES_MOST_MACRO_ALIASES = 32,
    /* Characters of a string literal, with its quotes, that a model can test. Coarser: it may be any text. */
    ES_LONGEST_KEPT_LITERAL = 16,
    /* Instructions of a body. Assumed: the body becomes one unknown operation. */
    ES_MOST_INSTRUCTIONS = 1000000,
    /* Instructions after which a block ends with its statement, because the analysis forgets dead locals only between
     * blocks. States may be joined there: coarser. */
    ES_LONG_BLOCK = 512,
    /* Literals in an array's initialiser. Coarser: the array is filled in one step. */
    ES_MOST_LITERAL_ELEMENTS = 32,
    /* Source locations of a body, which must fit an instruction's bit field. ES_MOST_INSTRUCTIONS is reached first. */
    ES_MOST_SITES = 1 << 24,
};

/* ---- Terms ---- */

enum {
    /* Bits of a container's size or of a loop's count. No memory holds more, and no run lasts longer. */
    ES_COUNT_BITS = 48,
    /* Bits of a size that is within max_size(). Coarser: a larger one may throw std::length_error. */
    ES_MAX_SIZE_BITS = 56,
    /* Variables in a sum. Coarser: the value is unknown. */
    ES_MOST_ATOMS = 6,
    /* Nodes of a non-linear operation; a comparison may have four times as many. Coarser: the value is unknown. */
    ES_LARGEST_OPERATION = 48,
    /* Nodes of an element appended to a container. Coarser: only its pointers are known. */
    ES_LARGEST_APPENDED_ELEMENT = 64,
    /* Elements of an array that are told apart. Coarser: they are joined. */
    ES_MOST_ARRAY_ELEMENTS = 6,
    /* Constraints on a path. Coarser: the oldest is forgotten, so impossible paths may be followed. */
    ES_MOST_PATH_CONSTRAINTS = 24,
    /* Fields and indexes from a root to a place. Coarser: the place stands for all its parts. */
    ES_LONGEST_PLACE = 24,
    /* Places that one access may touch. Coarser: the rest become any observable place. Assumed for a write, since that
     * does not cover a local or a new object. */
    ES_MOST_TARGETS = 48,
    /* Dereferences in a member of a points-to set, or in an index. Coarser: anything reachable from there, or any
     * element. */
    ES_MOST_POINTER_HOPS = 4,
    /* Nodes of such a member or index. The same. */
    ES_LARGEST_POINTER = 48,
    /* Members of a points-to set. Coarser: anything reachable from them. */
    ES_MOST_POINTS_TO_MEMBERS = 6,
    /* Members while such a set is built. The rest become the unknown pointer, at the same cost as ES_MOST_TARGETS. */
    ES_POINTS_TO_ROOM = 40,
};

/* ---- States ---- */

enum {
    /* Dereferences in a value that is read. Coarser: only its pointers are known. */
    ES_DEEPEST_READ = 5,
    /* Nodes of a stored value; an object may have eight times as many. Coarser: only its pointers are known. */
    ES_LARGEST_VALUE = 160,
    /* Pointers followed to find all that a value reaches. The rest become the unknown pointer, at the same cost as
     * ES_MOST_TARGETS. */
    ES_MOST_REACHED = 64,
    /* Places with a write history. Coarser: a further place counts as changed, and nothing restores it. */
    ES_MOST_WRITE_HISTORIES = 64,
    /* Shared objects that a path has changed. Coarser: their changes are merged. */
    ES_MOST_SHARED_CELLS = 24,
    /* Globals that stay apart in that merge. Coarser. */
    ES_MOST_CHANGED_GLOBALS = 4,
    /* Changed fields of one object; small multiples apply within a body. Coarser: the whole object has changed. */
    ES_MOST_CHANGED_FIELDS = 24,
    /* New objects in an outcome; twice as many escaped ones within a body. Coarser: they are merged, so a leak
     * becomes an assumption. */
    ES_MOST_FRESH_OBJECTS = 4,
    /* Cells, or fields or writes of one cell, after a join; far more than one path may have. Coarser. */
    ES_MOST_JOINED_CHANGES = 96,
    /* Nodes of a local or new object. Coarser: its large parts keep only their pointers, and a leak becomes an
     * assumption. */
    ES_LARGEST_PRIVATE_CELL = 1200,
    /* Nodes from which such a part is large. */
    ES_LARGEST_PRIVATE_PART = 100,
    /* Instructions of a block after which its states are held to these limits. */
    ES_COARSENING_INTERVAL = 64,
    /* Exceptions that a path tells apart. Coarser: the rest have an unknown type. */
    ES_MOST_THROWN = 24,
    /* Assumptions in a list, counting rules and the others apart. The rest are not listed; the level stays assumed
     * through those that are. */
    ES_MOST_ASSUMPTIONS = 8,
    /* Defects on a path. Missed finding; the level is the same. */
    ES_MOST_DEFECTS = 64,
    /* Subjects of defects from which a path takes no new one from a callee. Missed finding in the caller. */
    ES_MOST_INHERITED_DEFECTS = 4,
    /* Sites that a join keeps for one half-done update. Missed finding at the other sites. */
    ES_MOST_OPEN_UPDATE_SITES = 16,
    /* Ranges that are known to hold copies of others. Coarser: a reallocation counts as a change. */
    ES_MOST_CARRIED_RANGES = 8,
    /* Containers on one path that are tested for having kept their elements. The same. */
    ES_MOST_KEPT_CONTAINERS = 4,
    /* Bytes before the elements in a container's block. The same. */
    ES_LARGEST_BLOCK_HEADER = 64,
};

/* ---- Interpreting a body ---- */

enum {
    /* Work for a body, roughly instructions times states. Assumed: it is treated as an unknown function that changes
     * state. */
    ES_MOST_BODY_WORK = 500000,
    /* For each so many cells and registers, copying a state counts as ES_LARGE_STATE_WORK. */
    ES_LARGE_STATE = 256,
    ES_LARGE_STATE_WORK = 16,
    /* Work below which a body has too few paths for a second pass to tell more of them apart. */
    ES_LEAST_REFINED_WORK = 300,
    /* Work for a second, finer pass over a body that seems to have a defect. It is tried if the first took less than
       half of this. Coarser: the first pass stands. */
    ES_MOST_REFINING_WORK = 30000,
    /* Work from which ES_DISJUNCTS_REDUCED applies. Coarser. */
    ES_PRECISE_BODY_WORK = 5000,
    /* Work from which ES_DISJUNCTS_MINIMAL applies. Coarser. */
    ES_REDUCED_BODY_WORK = 20000,
    /* Visits to a loop's head. Assumed, as for ES_MOST_BODY_WORK. */
    ES_MOST_LOOP_VISITS = 48,
    /* States that enter a loop and are widened apart; must fit two bits. Coarser: the rest are widened together. */
    ES_MOST_LOOP_ENTRIES = 4,
    /* Models that run within models. The callee is treated as if it had no model. */
    ES_DEEPEST_MODEL = 12,
    /* Times that a model runs its callbacks, if each time still changes what the next would see. Assumed: a later call
     * may throw. */
    ES_MOST_CALLBACK_ROUNDS = 8,
    /* Times that an unknown function runs a callable passed to it. Assumed, as all about that function is. */
    ES_UNKNOWN_CALLBACK_ROUNDS = 2,
    /* Nested fields searched for pointers that an unknown function may write through. Coarser: all pointers below. */
    ES_DEEPEST_WRITABLE_FIELD = 4,
    /* Dereferences to the object of a paired call. It shares one count with other such objects: missed finding. */
    ES_DEEPEST_PAIR_HOLDER = 2,
    /* Overriders that a virtual call runs one by one. Coarser: they share one summary. */
    ES_MOST_INLINE_OVERRIDERS = 12,
    /* Overriders that such a summary keeps apart. Coarser: the rest are joined. */
    ES_MOST_DETAILED_OVERRIDERS = 256,
    /* Callees that such a summary lists. It lists none, so the gate does not count their throw points. */
    ES_MOST_LISTED_OVERRIDERS = 256,
    /* Calls in a trace. Shorter trace: calls in the middle are left out. */
    ES_DEEPEST_TRACE = 24,
};

/* ---- Templates ---- */

enum {
    /* Templates without an instantiation, in a closed world that a compilation database describes. Assumed: none is
     * tried with archetypes, which would take longer than the rest of the audit, for code that is not in the program.
     */
    ES_MOST_UNUSED_TEMPLATES = 50,
    /* Parses in which drivers still fail that had seemed to compile. Assumed: their classes are not tried with
     * archetypes, and after twice as many, none of the unit's is. */
    ES_MOST_DRIVER_ROUNDS = 12,
    /* Instantiations of an internal class, in one flavour, on which its remaining members are tried. Others are not. */
    ES_MOST_CLASS_INSTANCES = 4,
    /* Bytes of an instantiation's name. The rest is not shown. */
    ES_LONGEST_INSTANCE_NAME = 300,
};

/* ---- Summaries ---- */

enum {
    /* Work from which ES_DISJUNCTS_LONG_SUMMARY applies. Coarser. */
    ES_SHORT_BODY_WORK = 2500,
    /* Changes in an outcome. Coarser: they are merged. */
    ES_MOST_EFFECTS = 24,
    /* Those behind several pointers. The same. */
    ES_MOST_DEEP_EFFECTS = 6,
    /* Constraints of an outcome. Coarser: only the first and the last few stay. */
    ES_MOST_OUTCOME_CONSTRAINTS = 6,
    /* Effects of a summary, where a caller asks for a condensed one. Coarser: it says only which arguments change. */
    ES_MOST_CONDENSED_EFFECTS = 16,
    /* Returns of a constructor on which the destructor is tried, to see what it releases. Missed finding. */
    ES_MOST_DESTROYED_OUTCOMES = 4,
    /* Members of a class that are tried on an object that an exception has left with a null pointer. Missed finding. */
    ES_MOST_TRIED_MEMBERS = 64,
    /* Accesses through the object's pointers that are noted in one of them. Missed finding. */
    ES_MOST_USES = 64,
    /* Calls and members whose values inference follows in one body: the bits of a word. Missed finding. */
    ES_MOST_ORIGINS = 64,
    /* Nested helpers through which the status of an acquisition is followed to its test. Missed finding. */
    ES_MOST_STATUS_HELPERS = 3,
    /* Nesting of a term in a stored summary. The record counts as damaged. */
    ES_DEEPEST_STORED_TERM = 100000,
};

/* ---- Solver ---- */

enum {
    /* Callables and dynamic types that a summary requests from its callers. A call through another is treated as if no
     * caller knew its target: assumed or coarser. */
    ES_MOST_CONTEXT_REQUESTS = 8,
    /* Dereferences in such a request. The same. */
    ES_DEEPEST_CONTEXT_REQUEST = 3,
    /* Times that a call extends its calling context to meet new requests. The same. */
    ES_MOST_CONTEXT_ROUNDS = 4,
    /* Calling contexts of a function. The summary without context is used: assumed or coarser. */
    ES_MOST_CONTEXTS = 64,
    /* Further ones that say which class an object is at least. The context without that is used: coarser. */
    ES_MOST_BOUNDING_CONTEXTS = 32,
    /* Widenings of a recursive summary. Coarser, and more so after twice as many. */
    ES_PRECISE_CYCLE_ROUNDS = 2,
    /* Work for a call cycle. Coarser: its summaries say only which arguments change. */
    ES_MOST_PRECISE_CYCLE_WORK = 60000,
    /* Widenings of a recursive summary. Assumed, as for ES_MOST_BODY_WORK. After half as many rounds, coarser as
     * above. */
    ES_MOST_CYCLE_ROUNDS = 16,
    /* Calls in a chain that is solved from its top. The lower part is solved first, which spares the stack and changes
     * no result. */
    ES_LONGEST_CALL_CHAIN = 1000,
    /* Work that the analysis does alone. Then it starts helper processes, which changes no result. */
    ES_MOST_UNHELPED_WORK = 100000,
    /* Sites in the rows' bodies that have no stored summary. Beyond it, they start at once. */
    ES_MOST_UNHELPED_SITES = 10000,
    /* Those helpers. Further cores stay idle. */
    ES_MOST_HELPERS = 15,
    /* Rows that a helper takes at a time. */
    ES_ROWS_PER_CLAIM = 16,
    /* The summaries that they hand each other. A further one is derived by each process that needs it. */
    ES_MOST_EXCHANGE_MIB = 1024,
};

/* ---- Checks ---- */

enum {
    /* Instructions followed back from a value to a named constant. The constant is not recognised: a missed or a false
     * finding. */
    ES_LONGEST_CONSTANT_CHAIN = 16,
    /* Sites of a noexcept body passed over in search of a throw that is known to be possible. A note for an error. */
    ES_MOST_PASSED_OVER = 8,
    /* Branches of a function whose check is taken to fail on constants that do not refute it. A note for an error. */
    ES_MOST_SIMPLE_BRANCHES = 3,
    /* Calls through which a tested result is followed to the system. A note for an error. */
    ES_DEEPEST_WRAPPER = 2,
    /* Calls searched for a virtual call, in a test that is made twice. False finding. */
    ES_DEEPEST_QUESTION = 2,
    /* Steps of a checklist, one bit each. Missed finding: their order is not checked. */
    ES_MOST_ORDERED_STEPS = 62,
    /* Dataflow sweeps of that check. Missed finding in a later iteration of a loop. */
    ES_MOST_ORDER_SWEEPS = 4,
    /* Instructions followed back from a value to its variable. Missed finding. */
    ES_LONGEST_VARIABLE_CHAIN = 64,
    /* Calls searched for an allocation. Missed finding. */
    ES_DEEPEST_ALLOCATION = 4,
    /* Calls searched for a test that an entity is alive. False finding. */
    ES_DEEPEST_LIVENESS_TEST = 2,
    /* Pending writes to a cache's sources; twice as many for significant ones. Missed finding. */
    ES_MOST_WATCHED_WRITES = 48,
    /* Steps from a parameter to such a source. Its object is unknown: a missed or a false finding. */
    ES_LONGEST_ACCESS_PATH = 10,
    /* Nested fields whose pointers are followed through a copy. The same. */
    ES_DEEPEST_COPIED_FIELD = 3,
    /* Levels of callers searched for a destructor, which excuses a write. False finding. */
    ES_FARTHEST_EXCUSING_CALLER = 6,
};

/* ---- Suggestions ---- */

enum {
    /* Suggestions of one kind. The lowest ranked are left out. */
    ES_MOST_SUGGESTIONS = 100,
    /* Those for unknown callees. The same. */
    ES_MOST_CALLEE_SUGGESTIONS = 20,
    /* Calls between the two of a pair. Missed suggestion. */
    ES_FARTHEST_PAIRED_CALL = 256,
    /* Fields that a function writes. It is taken to reset or load a whole object, and is ignored. */
    ES_MOST_WRITTEN_FIELDS = 12,
};

/* ---- Gate ---- */

enum {
    /* Lines of a baseline. Error. */
    ES_MOST_BASELINE_LINES = 2000000,
    /* Its cells. Error. */
    ES_MOST_BASELINE_CELLS = 32000000,
    /* Bytes of one line. Error. */
    ES_LONGEST_BASELINE_LINE = 256 << 10,
    /* Candidates compared for a function that has moved, which keeps the work linear. A worse match may be chosen. */
    ES_MOST_MOVE_CANDIDATES = 16,
    /* Analyses after which reviews may lapse but no longer come into force. A result stays unreviewed. */
    ES_MOST_REVIEW_ROUNDS = 8,
    /* Throw points counted for a function. The gate sees no increase beyond it. */
    ES_MOST_THROW_POINTS = 999999999,
    /* Tokens between parameters and body in code that was not compiled. The definition is not recognised. */
    ES_LONGEST_DECLARATOR_TAIL = 200,
    /* Tokens of an operator's name there. The same. */
    ES_LONGEST_OPERATOR_NAME = 8,
};

/* ---- Report ---- */

enum {
    /* Tokens before a body, when an earlier revision's function is looked for. Its change has no diff. */
    ES_MOST_HEAD_TOKENS = 1000,
    /* Braced initialisers and handlers in such a body. The same. */
    ES_MOST_BRACED_PARTS = 100,
    /* The product of the line counts that a diff aligns. All those lines count as replaced. */
    ES_MOST_DIFF_CELLS = 1 << 22,
};

/* ---- Disjuncts ---- */

/* Initialisers of es_disjunct_limits: the size from which a set joins two states that differ only in values, in shape,
 * or in safety. Coarser, and a defect on the joined path may be missed. */
#define ES_DISJUNCTS_PRECISE 4, 10, 16 /* at a point in a body */
#define ES_DISJUNCTS_REFINING 4, 24, 48
#define ES_DISJUNCTS_RANGES 8, 16, 24 /* a join would forget which capacity goes with which block */
#define ES_DISJUNCTS_SINGLE 1, 1, 1   /* for each entry into a loop, while ranges are followed */
#define ES_DISJUNCTS_REDUCED 1, 3, 6
#define ES_DISJUNCTS_MINIMAL 1, 1, 4
#define ES_DISJUNCTS_WIDENING 0, 6, 10 /* at a loop's head, and in recursion */
#define ES_DISJUNCTS_COARSE_WIDENING 0, 0, 4
#define ES_DISJUNCTS_EXITS 12, 24, 40      /* at a body's exits */
#define ES_DISJUNCTS_SHORT_SUMMARY 3, 5, 8 /* among the returns or the throws of a summary */
#define ES_DISJUNCTS_LONG_SUMMARY 1, 2, 3
#define ES_DISJUNCTS_LATE_CYCLE 1, 1, 3 /* in the late rounds of a call cycle */

#endif
