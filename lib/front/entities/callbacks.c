/* Searches the library's own call graph, whose edges are read once for the whole unit. */
#include "front/entities/callbacks.h"

#include "base/text.h"
#include "front/semantics/names.h"
#include "front/semantics/special_members.h"
#include "front/semantics/specifiers.h"
#include "front/source/source.h"

/* A function, or a special member that has no cursor. */
typedef struct node {
    CXCursor cursor;
    es_class *class;
    es_member_kind kind; /* when `cursor` is null */
    CXCursor defaulted;  /* set when the member is called somewhere, so the compiler has computed its noexcept */
    bool is_library;
    bool is_read;
    bool has_unknown_part; /* it handles a base that could not be found */
    ES_ARRAY(struct node *) callees;
    uint32_t last_search;
} node;

typedef struct reader {
    es_entities *e;
    node *caller;
} reader;

typedef struct search {
    es_entities *e;
    es_function *function;
    es_arena arena;
    es_map argument_types;
    ES_ARRAY(es_class *) argument_classes; /* the direct ones */
    uint32_t number;
} search;

static node *find_node(es_entities *e, const void *key, node blank)
{
    node *n = es_map_get(&e->library_nodes, key);

    if (!n) {
        n = es_arena_copy(e->scratch, &blank, sizeof blank);
        n->is_library = es_name_is_library(e->sema, !es_cursor_exists(n->cursor) ? n->class->written : n->cursor);
        es_map_put(e->scratch, &e->library_nodes, key, n);
    }
    return n;
}

static node *function_node(es_entities *e, CXCursor function);

/* NULL when there is nothing to call. */
static node *member_node(es_entities *e, es_class *class, es_member_kind kind)
{
    es_special_member member = es_special_member_of(e->sema, class, kind);

    if (member.origin == ES_MEMBER_TRIVIAL || kind == ES_MEMBER_DESTROY)
        return NULL;
    if (member.origin == ES_MEMBER_WRITTEN)
        return function_node(e, member.declaration);
    return find_node(e, (const void *)&class->specials[member.kind],
                     (node){.cursor = es_clang.getNullCursor(), .class = class, .kind = member.kind});
}

static node *function_node(es_entities *e, CXCursor function)
{
    const void *identity = es_cursor_identity(function);
    node *known = es_map_get(&e->library_nodes, identity);

    if (known || function.kind == CXCursor_Destructor)
        return known;
    es_class *class = es_class_of(e->sema, es_cursor_scope(function));
    es_member_kind kind;
    if (class && es_special_kind(function, &kind) &&
        es_clang.CXXMethod_isDefaulted(es_clang.getCanonicalCursor(function))) {
        es_special_member member = es_special_member_of(e->sema, class, kind);
        if (member.origin == ES_MEMBER_TRIVIAL)
            return NULL;
        /* libclang shows the body of an implicit assignment, which is more exact than deriving it from the
         * members. */
        if (function.kind == CXCursor_Constructor && member.origin == ES_MEMBER_IMPLICIT) {
            node *implicit = member_node(e, class, kind);
            if (member.kind == kind)
                implicit->defaulted = function;
            return implicit;
        }
    }
    return find_node(e, identity, (node){.cursor = es_cursor_best(function), .class = class});
}

static void add_callee(const reader *r, node *callee)
{
    ES_EACH(known, &r->caller->callees) {
        if (*known == callee)
            return;
    }
    if (callee)
        ES_PUSH(r->e->scratch, &r->caller->callees, callee);
}

static void add_member(const reader *r, CXType type, es_member_kind kind)
{
    es_class *class = es_class_of_type(r->e->sema, es_type_element(type));

    if (class)
        add_callee(r, member_node(r->e, class, kind));
    else
        r->caller->has_unknown_part |= es_type_is_dependent(es_type_element(type));
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData data);

static void read_tree(reader *r, CXCursor cursor)
{
    if (es_cursor_exists(cursor) && read_cursor(cursor, cursor, r) == CXChildVisit_Recurse)
        es_clang.visitChildren(cursor, read_cursor, r);
}

/* A default argument has no extent, and no children. */
static void read_default_arguments(reader *r, CXCursor call, CXCursor callee)
{
    int count = es_clang.Cursor_getNumArguments(call);

    if (count != es_clang.Cursor_getNumArguments(callee))
        return;
    for (unsigned i = (unsigned)count; count > 0 && i-- > 0;) {
        CXCursor argument = es_clang.Cursor_getArgument(call, i);
        if (argument.kind != CXCursor_UnexposedExpr || es_cursor_start(argument).int_data)
            return;
        read_tree(r, es_clang.Cursor_getVarDeclInitializer(es_clang.Cursor_getArgument(callee, i)));
    }
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    reader *r = data;

    (void)parent;
    if (cursor.kind == CXCursor_VarDecl) { /* past a `decltype` in its type */
        read_tree(r, es_clang.Cursor_getVarDeclInitializer(cursor));
        return CXChildVisit_Continue;
    }
    /* Nothing in these is evaluated here. */
    if ((es_clang.isDeclaration(cursor.kind) && cursor.kind != CXCursor_UnexposedDecl) ||
        cursor.kind == CXCursor_UnaryExpr || cursor.kind == CXCursor_RequiresExpr ||
        cursor.kind == CXCursor_ConceptSpecializationExpr)
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_CallExpr && cursor.kind != CXCursor_DeclRefExpr &&
        cursor.kind != CXCursor_MemberRefExpr && cursor.kind != CXCursor_CXXNewExpr)
        return CXChildVisit_Recurse;

    CXCursor callee = es_clang.getCursorReferenced(cursor);
    if (es_cursor_is_function(callee) && !es_cursor_is_template(callee)) {
        add_callee(r, function_node(r->e, callee));
        if (cursor.kind == CXCursor_CallExpr)
            read_default_arguments(r, cursor, callee);
    }
    return cursor.kind == CXCursor_DeclRefExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static void read_subobject(reader *r, const es_subobject *subobject)
{
    if (subobject->kind == ES_MEMBER_DEFAULT && es_cursor_exists(subobject->field) &&
        es_field_has_initialiser(r->e->sema, subobject->field))
        es_clang.visitChildren(subobject->field, read_cursor, r);
    else
        add_member(r, subobject->type, subobject->kind);
}

static bool is_initialised(const es_cursors *children, const es_subobject *subobject, CXType class)
{
    for (uint32_t i = 0; i < children->count; i++) {
        CXCursor child = children->items[i];
        if (child.kind == CXCursor_MemberRef) {
            if (es_clang.equalCursors(es_clang.getCursorReferenced(child), subobject->field))
                return true;
            i++;
        } else if (es_clang.isExpression(child.kind)) {
            CXType type = es_type_plain(es_cursor_type(child));
            if (es_type_equals(type, class) ||
                (!es_cursor_exists(subobject->field) && es_type_equals(type, subobject->type)))
                return true;
        }
    }
    return false;
}

static void read_constructor(reader *r)
{
    es_class *class = r->caller->class;
    es_cursors children = es_children(r->e->scratch, r->caller->cursor);
    es_subobjects subobjects = es_special_subobjects(r->e->sema, class, ES_MEMBER_DEFAULT);

    if (es_function_is_inherited(r->e, r->caller->cursor)) {
        CXCursor target = es_function_inherited_target(r->e, r->caller->cursor);
        r->caller->has_unknown_part = !es_cursor_exists(target);
        if (!r->caller->has_unknown_part)
            add_callee(r, function_node(r->e, target));
        return;
    }
    ES_EACH(child, &children)
        read_tree(r, *child);
    ES_EACH(subobject, &subobjects) {
        if (!es_type_is_dependent(subobject->type) && !is_initialised(&children, subobject, class->type))
            read_subobject(r, subobject);
    }
}

static void read_callees(es_entities *e, node *n)
{
    reader r = {e, n};

    n->is_read = true;
    if (!es_cursor_exists(n->cursor)) {
        bool is_implicit = es_special_member_of(e->sema, n->class, n->kind).origin == ES_MEMBER_IMPLICIT;
        es_subobjects subobjects = is_implicit ? es_special_subobjects(e->sema, n->class, n->kind) : (es_subobjects){0};
        ES_EACH(subobject, &subobjects)
            read_subobject(&r, subobject);
    } else if (n->cursor.kind == CXCursor_Constructor && n->class) {
        read_constructor(&r);
    } else {
        read_tree(&r, es_cursor_body(n->cursor));
    }
}

static void add_argument(search *s, CXType type, bool is_direct)
{
    type = es_type_element(es_type_referred(type));
    while (type.kind == CXType_Pointer)
        type = es_type_element(es_clang.getPointeeType(type));
    if (type.kind != CXType_Record || !es_map_add(&s->arena, &s->argument_types, type.data[0]))
        return;
    es_class *class = es_class_of_type(s->e->sema, type);
    if (is_direct)
        ES_PUSH(&s->arena, &s->argument_classes, class);
    /* `emplace_back(1, "text")` builds an aggregate by calling the constructors of its parts. */
    if (!class->is_modelled && !es_class_has_member(class, CXCursor_Constructor)) {
        es_subobjects parts = es_special_subobjects(s->e->sema, class, ES_MEMBER_DEFAULT);
        ES_EACH(part, &parts)
            add_argument(s, part->type, false);
    }
    es_clang_types arguments = es_type_arguments(&s->arena, type);
    ES_EACH(argument, &arguments)
        add_argument(s, *argument, false);
}

static bool is_argument(const search *s, CXType type)
{
    return type.kind == CXType_Record && es_map_get(&s->argument_types, type.data[0]);
}

/* A member, or a free operator that takes the class. */
static bool belongs_to_argument(const search *s, const node *n)
{
    if (n->class)
        return is_argument(s, n->class->type);
    CXType type = es_cursor_type(n->cursor);
    bool takes_one = false;
    for (int i = 0; i < es_clang.getNumArgTypes(type); i++)
        takes_one |= is_argument(s, es_type_referred(es_clang.getArgType(type, (unsigned)i)));
    return takes_one && es_has_prefix(es_cursor_spelling(n->cursor), "operator");
}

static bool is_callback(const search *s, const node *n)
{
    if (!n->is_library)
        return true;
    if (!belongs_to_argument(s, n))
        return false;
    if (!es_cursor_exists(n->cursor) || es_clang.CXXMethod_isDefaulted(n->cursor))
        return true;
    return es_function_is_modelled(s->e, n->cursor) &&
           (n->cursor.kind == CXCursor_Constructor || es_cursor_spelling(n->cursor) == es_intern("operator=") ||
            !es_function_is_noexcept(s->e->sema, n->cursor));
}

static void add_callback(search *s, const node *n)
{
    CXCursor cursor = n->defaulted.kind == CXCursor_Constructor ? n->defaulted : n->cursor;
    const es_function *callback =
        !es_cursor_exists(cursor) ? es_function_implicit(s->e, n->class, n->kind) : es_entity_function(s->e, cursor);

    ES_EACH(known, &s->function->callbacks) {
        if (*known == callback->key)
            return;
    }
    if (callback != s->function)
        ES_PUSH(s->e->arena, &s->function->callbacks, callback->key);
}

/* The library builds an element through it, so the element's constructor is a callback too. */
static bool is_allocators_construct(const node *n)
{
    return n->class && es_cursor_exists(n->cursor) && es_cursor_spelling(n->cursor) == es_intern("construct");
}

static void visit_callees(search *s, node *n);

static void visit(search *s, node *n)
{
    if (!n || n->last_search == s->number)
        return;
    n->last_search = s->number;
    if (is_callback(s, n))
        add_callback(s, n);
    if (!is_callback(s, n) || is_allocators_construct(n))
        visit_callees(s, n);
}

static void visit_callees(search *s, node *n)
{
    if (!n->is_read)
        read_callees(s->e, n);
    ES_EACH(callee, &n->callees)
        visit(s, *callee);
    /* An unknown base may be what holds the elements. */
    ES_EACH(class, &s->argument_classes) {
        if (n->has_unknown_part)
            visit(s, member_node(s->e, *class, !es_cursor_exists(n->cursor) ? n->kind : ES_MEMBER_COPY));
    }
}

/* Enters the call operators of the arguments. A thread or a std::function may reach them only through a virtual call
 * or a pointer, which the graph lacks. They are not listed as callbacks, because the model calls them itself. */
static void enter_call_operators(es_entities *e, es_class *class)
{
    if (!class || class->is_modelled)
        return;
    ES_EACH(function, &class->functions) {
        if (es_cursor_spelling(*function) == es_intern("operator()") && !es_clang.CXXMethod_isDeleted(*function))
            es_entity_function(e, *function);
    }
    es_class_bases bases = es_class_bases_of(e->sema, class);
    ES_EACH(base, &bases)
        enter_call_operators(e, es_class_of_type(e->sema, base->type));
}

void es_callbacks_find(es_entities *e, es_function_entry *entry)
{
    search s = {.e = e, .function = &entry->function, .number = ++e->callback_searches};
    bool has_cursor = es_cursor_exists(entry->cursor);
    /* The graph leaves destructors out, since they do not count as callbacks. A destructor may still have callbacks
     * of its own, such as a deleter. */
    node destructor = {.cursor = entry->cursor, .class = entry->class}, *start = NULL;

    if (entry->function.is_pattern)
        return;
    if (entry->function.kind == ES_FUNCTION_DESTRUCTOR)
        start = has_cursor ? &destructor : NULL;
    else if (has_cursor)
        start = function_node(e, entry->cursor);
    else if (entry->class)
        start = member_node(e, entry->class, entry->kind);
    if (!start)
        return;

    for (es_class *class = entry->class; class; class = es_class_of(e->sema, es_cursor_scope(class->cursor))) {
        es_clang_types arguments = es_type_arguments(&s.arena, class->type);
        ES_EACH(argument, &arguments)
            add_argument(&s, *argument, true);
    }
    es_clang_types arguments = has_cursor ? es_cursor_type_arguments(&s.arena, entry->cursor) : (es_clang_types){0};
    ES_EACH(argument, &arguments) {
        add_argument(&s, *argument, true);
        enter_call_operators(e, es_class_of_type(e->sema, es_type_referred(*argument)));
    }
    start->last_search = s.number;
    visit_callees(&s, start);
    es_arena_free(&s.arena);
}
