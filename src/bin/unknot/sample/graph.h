/* The sample that `unknot compare` links and compiles: routes through a random road network. */

typedef struct Town Town;

typedef struct Road {
  Town *from, *to;
  struct Road *next;
  int length;
  enum { LANE, STREET, HIGHWAY, FERRY, TUNNEL } kind;
} Road;

struct Town {
  struct Map *map;
  Road *roads;
  Town *previous, *leader;
  struct {
    short x, y;
  } place;
  long distance;
  unsigned slot;
  char name[12];
};

typedef struct Map {
  Town *towns;
  Road *roads;
  unsigned town_count, road_count;
  long (*cost)(const Road *);
} Map;

void *calloc(unsigned long count, unsigned long size);
void free(void *block);
int printf(const char *format, ...);

void find_routes(Town *start);
long shortest_network(Map *map);
unsigned count_within(const Town *town, int hops);
