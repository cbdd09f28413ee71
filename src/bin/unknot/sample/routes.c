/* Shortest paths, a minimum spanning tree and a bounded walk. */
#include "graph.h"

typedef struct {
  Town **items;
  unsigned size;
} Queue;

static void put(Queue *queue, unsigned slot, Town *town) {
  queue->items[slot] = town;
  town->slot = slot;
}

static void raise_town(Queue *queue, Town *town) {
  unsigned slot = town->slot ? town->slot : ++queue->size;
  for (; slot > 1 && queue->items[slot / 2]->distance > town->distance; slot /= 2)
    put(queue, slot, queue->items[slot / 2]);
  put(queue, slot, town);
}

static Town *take_nearest(Queue *queue) {
  Town *nearest = queue->items[1], *last = queue->items[queue->size--];
  unsigned slot = 1;
  for (unsigned child; (child = 2 * slot) <= queue->size; slot = child) {
    child += child < queue->size && queue->items[child + 1]->distance < queue->items[child]->distance;
    if (queue->items[child]->distance >= last->distance) break;
    put(queue, slot, queue->items[child]);
  }
  put(queue, slot, last);
  nearest->slot = 0;
  return nearest;
}

void find_routes(Town *start) {
  Map *map = start->map;
  Queue queue = {calloc(map->town_count + 1, sizeof(Town *)), 0};
  for (unsigned i = 0; i < map->town_count; i++) map->towns[i].distance = 1L << 40;
  start->distance = 0;
  start->previous = 0;
  raise_town(&queue, start);
  while (queue.size) {
    Town *town = take_nearest(&queue);
    for (Road *road = town->roads; road; road = road->next) {
      long distance = town->distance + map->cost(road);
      if (distance >= road->to->distance) continue;
      road->to->distance = distance;
      road->to->previous = town;
      raise_town(&queue, road->to);
    }
  }
  free(queue.items);
}

static Town *leader_of(Town *town) {
  return town->leader ? town->leader = leader_of(town->leader) : town;
}

static void sort_roads(Road **roads, long count) {
  if (count < 2) return;
  int pivot = roads[count / 2]->length;
  long low = 0, high = count - 1;
  while (low <= high) {
    while (roads[low]->length < pivot) low++;
    while (roads[high]->length > pivot) high--;
    if (low > high) break;
    Road *swapped = roads[low];
    roads[low++] = roads[high];
    roads[high--] = swapped;
  }
  sort_roads(roads, high + 1);
  sort_roads(roads + low, count - low);
}

long shortest_network(Map *map) {
  Road **order = calloc(map->road_count, sizeof *order);
  for (unsigned i = 0; i < map->road_count; i++) order[i] = &map->roads[i];
  sort_roads(order, map->road_count);
  long total = 0;
  for (unsigned i = 0; i < map->road_count; i++) {
    Town *from = leader_of(order[i]->from), *to = leader_of(order[i]->to);
    if (from == to) continue;
    from->leader = to;
    total += order[i]->length;
  }
  free(order);
  return total;
}

unsigned count_within(const Town *town, int hops) {
  unsigned count = 1;
  for (const Road *road = town->roads; road && hops > 0; road = road->next)
    if (road->kind != FERRY) count += count_within(road->to, hops - 1);
  return count;
}
