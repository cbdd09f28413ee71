/* Builds the map and reports on it. */
#include "graph.h"

enum { TOWNS = 500, ROADS_PER_TOWN = 4 };

static unsigned next_random(unsigned limit) {
  static unsigned long state = 88172645463325252;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return state % limit;
}

static void name_town(char *name) {
  for (unsigned syllables = 2 + next_random(3); syllables > 0; syllables--) {
    *name++ = "bdfklmnprstv"[next_random(12)];
    *name++ = "aeiou"[next_random(5)];
  }
}

static int gap(const Town *a, const Town *b) {
  int x = a->place.x - b->place.x, y = a->place.y - b->place.y, root = 1000;
  for (int step = 0; step < 12; step++) root = (root + (x * x + y * y) / root) / 2 | 1;
  return root;
}

static long by_length(const Road *road) { return road->length; }

static long by_minutes(const Road *road) {
  switch (road->kind) {
  case LANE: return road->length * 2;
  case STREET: return road->length * 6 / 5;
  case HIGHWAY: return road->length / 2 + 3;
  case FERRY: return road->length * 3.5 + 45;
  case TUNNEL: return road->length - road->length / 7;
  }
  return 0;
}

static void build(Map *map) {
  map->towns = calloc(map->town_count = TOWNS, sizeof(Town));
  map->roads = calloc(TOWNS * ROADS_PER_TOWN, sizeof(Road));
  for (Town *town = map->towns; town < map->towns + TOWNS; town++) {
    *town = (Town){.map = map, .place = {next_random(1000), next_random(1000)}};
    name_town(town->name);
  }
  for (unsigned i = 0; i < TOWNS * ROADS_PER_TOWN; i++) {
    Town *from = &map->towns[i % TOWNS];
    Town *to = &map->towns[i < TOWNS ? (i + 1) % TOWNS : next_random(TOWNS)];
    Road *road = &map->roads[map->road_count++];
    *road = (Road){from, to, from->roads, gap(from, to), next_random(TUNNEL + 1)};
    from->roads = road;
  }
}

static void report(Map *map, const char *unit, long (*cost)(const Road *)) {
  map->cost = cost;
  find_routes(map->towns);
  const Town *farthest = map->towns;
  double sum = 0;
  for (const Town *town = map->towns; town < map->towns + map->town_count; town++) {
    sum += town->distance;
    if (town->distance > farthest->distance) farthest = town;
  }
  printf("mean %.1f %s, most %ld:", sum / map->town_count, unit, farthest->distance);
  for (const Town *town = farthest; town; town = town->previous) printf(" %s", town->name);
  printf("\n");
}

int main(void) {
  Map map = {0};
  build(&map);
  report(&map, "km", by_length);
  report(&map, "minutes", by_minutes);
  printf("network %ld km, %u short trips\n", shortest_network(&map), count_within(map.towns, 4));
  free(map.roads);
  free(map.towns);
  return 0;
}
