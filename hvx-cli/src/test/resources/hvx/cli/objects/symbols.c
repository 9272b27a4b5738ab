// One of each kind of symbol and section that C can ask for.
#define IN(name) __attribute__((section(name)))
#define RETAINED __attribute__((used, retain))
#define HIDDEN __attribute__((visibility("hidden")))

int data[4] = {1}, zeroes[4] = {0}, tentative[4];
const int constant[4] = {1}, constant_zeroes[4];
int *const address[3] = {data};
struct { int a[2]; char b[4]; } nested_zeroes = {{0, 0}, ""};
__attribute__((weak)) int weak_data[4] = {2};
__attribute__((visibility("protected"))) int protected_data[4] = {3};
__attribute__((aligned(256))) char aligned[12];

extern HIDDEN int hidden_variable;
HIDDEN int hidden_function(void);
__attribute__((weak)) HIDDEN int weak_hidden_function(void);
__attribute__((weak)) int weak_function(void);
static int by_another_name(void) __attribute__((weakref("optional")));
int declarations(void) {
  return hidden_variable + hidden_function() + weak_hidden_function() + weak_function() + by_another_name();
}

static int fallback(void) { return 1; }
int handler(void) __attribute__((weak, alias("fallback")));
HIDDEN int hidden_handler(void) __attribute__((alias("fallback")));
extern int data_alias[4] __attribute__((weak, alias("data")));
int (*const handlers[3])(void) = {handler, hidden_handler};
int calls_aliases(void) { return handler() + hidden_handler() + data_alias[1]; }

RETAINED static int retained_data[4] = {1};
RETAINED int retained_zeroes[4];
RETAINED IN("hooks") int retained_hook[4] = {1};
IN("hooks") int plain_hook[4] = {2};
RETAINED void retained_function(void) {}
__attribute__((used)) static int used_data[4] = {1};

IN("named") int named_zeroes[4];
IN("named") char named_marker[0];
IN(".bss.named") int named_bss[4];
IN(".data.named") int named_data[4];
IN(".rodata.named") const int named_constant[4] = {1};
IN(".preinit_array") void (*early[3])(void) = {retained_function};
IN(".init_array.00150") void (*listed[3])(void) = {retained_function};
IN("odd name+1") int odd[4] = {1};
IN("code") __attribute__((aligned(256))) void aligned_function(void) {}
__attribute__((annotate("dropped"))) int annotated[4];

__thread int thread_data[4] = {1}, thread_zeroes[4];
extern __thread int thread_elsewhere;
static __thread int thread_own;
__attribute__((tls_model("initial-exec"))) __thread int thread_initial[4];
__attribute__((tls_model("local-exec"))) __thread int thread_local_exec[4];
int threads(void) {
  return thread_data[0]++ + thread_zeroes[0]++ + thread_elsewhere++ + thread_own++ + thread_initial[0] + thread_local_exec[0];
}

const char *text(void) { return "text"; }
const char *empty_text(void) { return ""; }
const char *text_with_zero(void) { return "te\0xt"; }
const void *wide_text(void) { return L"wide"; }
const void *half_text(void) { return u"half"; }

__attribute__((constructor)) void construct(void) { hidden_variable++; }
__attribute__((constructor(101))) void construct_first(void) { hidden_variable--; }
__attribute__((destructor(202))) void destruct(void) { hidden_variable = 0; }

#pragma clang section bss = ".fast_bss" data = ".fast_data" rodata = ".fast_rodata" relro = ".fast_relro" text = ".fast_text"
int fast_zeroes[4], fast_data[4] = {1};
const int fast_constant[4] = {1};
int *const fast_address[3] = {data};
int fast_function(void) { return 1; }
