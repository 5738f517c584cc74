uniform varying int both; /* ERROR "both uniform and varying" */
unsigned float real; /* ERROR "unsigned applies only to integers" */
uniform void nothing(); /* ERROR "void cannot be uniform" */
void empty; /* ERROR "which has no size" */
inline int variable; /* ERROR "inline applies only to functions" */
int negative[-1]; /* ERROR "must be from 0 to" */
int unsized[]; /* ERROR "has no size" */
int huge[1G][1G]; /* ERROR "larger than the limit" */
uniform int filled[1G] = {1}; /* ERROR "limit of 256 MiB" */
uniform int zeroed[1G] = {0};
int ragged[][] = {{1, 2}, {3}}; /* ERROR "different lengths" */
float<0> none; /* ERROR "length of a short vector" */
extern "C" int linked; /* ERROR "applies only to functions" */
extern uniform int initialized = 1; /* ERROR "cannot have an initializer" */
__attribute__((aligned(3))) int odd; /* ERROR "power of two" */
__attribute__((sparkling)) int plain; /* WARNING "unknown attribute" */

uniform int n = 3;
int bySize[n]; /* ERROR "must be an integer constant" */
uniform int byValue = n; /* ERROR "must be a constant" */
uniform int n; /* ERROR "already declared" */
extern uniform float n; /* ERROR "but was uniform int32" */
extern uniform int n;
extern uniform int later[];
uniform int later[] = {1, 2, 3};
uniform int *uniform second = &later[1];

// A declaration that failed brings no more errors.
int quiet() { return bySize[0] + negative[1] + real; }

struct Opaque;
struct List { List *next; int value; };
struct Endless { Endless inner; }; /* ERROR "declared but not defined" */
struct Twice { int a; float a; }; /* ERROR "already declared" */
struct Early { int a; int rest[]; int b; }; /* ERROR "only the last member" */
struct List { int other; }; /* ERROR "already declared" */
typedef struct List List;
Opaque whole; /* ERROR "declared but not defined" */
Opaque *handle;

struct Bound { uniform int count; float x; };
soa<8> Bound columns[2]; /* ERROR "member \"count\" is always uniform" */
soa<6> List lists[2]; /* ERROR "power of two" */
soa<8> int numbers[2]; /* ERROR "only to structs" */
soa<4> List narrow[2]; /* WARNING "narrower than the gang" */

enum Access { READ = 1, WRITE = READ << 1, HALF = 0.5 }; /* ERROR "integer constant" */
enum Wide { LOW = -1, HIGH = 0xffffffff, OVER = 0x100000000 }; /* ERROR "must be from" */
enum Again { READ }; /* ERROR "already declared" */

void locals() {
    int a = 1, b = a;
    int a; /* ERROR "already declared" */
    const int c; /* ERROR "needs an initializer" */
    int &r; /* ERROR "needs an initializer" */
    int &s = a + 1; /* ERROR "not in memory" */
    const int &t = a + 1;
    float &u = a; /* ERROR "cannot refer to varying int32" */
    int few = {1, 2}; /* ERROR "one for each of the 8 lanes" */
    int many[2] = {1, 2, 3}; /* ERROR "at most 2 values" */
    int flat[2] = 1; /* ERROR "list in braces" */
    static int kept = a; /* ERROR "must be a constant" */
    static int *uniform escaped = NULL;
}

// A struct that a prototype first names is declared from then on.
void render(const uniform struct Scene *uniform scene);
void renderAny(void *uniform p) { render((const uniform Scene *uniform)p); }
