/* Fills a database in memory, then queries and changes it, printing every row. */
#include <stdio.h>
#include <stdlib.h>

#include "sqlite3.h"

static const char *const statements[] = {
    "CREATE TABLE shop(id INTEGER PRIMARY KEY, name TEXT UNIQUE COLLATE NOCASE, region INT)",
    "CREATE TABLE sale(id INTEGER PRIMARY KEY, shop INT REFERENCES shop ON DELETE CASCADE,"
    " price REAL CHECK (price >= 0), day INT, note TEXT)",
    "CREATE TABLE audit(shop INT PRIMARY KEY, changes INT) WITHOUT ROWID",
    "CREATE TRIGGER watch AFTER UPDATE ON sale BEGIN INSERT INTO audit VALUES (new.shop, 1)"
    " ON CONFLICT DO UPDATE SET changes = changes + 1; END",
    "PRAGMA foreign_keys = ON",
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)"
    " INSERT INTO shop SELECT i, printf('Shop %03x', i * 37), i % 7 FROM n",
    "WITH RECURSIVE n(i, r) AS (SELECT 1, 1 UNION ALL SELECT i + 1, r * 48271 % 2147483647 FROM n"
    " WHERE i < 10000 * ?1) INSERT INTO sale SELECT i, r % 200 + 1, r % 9973 / 8.0, r % 365, hex(r) FROM n",
    "CREATE INDEX by_shop ON sale(shop, day)",
    "ANALYZE",
    "SELECT region, count(*), sum(price), round(avg(price), 4), max(note) FROM sale"
    " JOIN shop ON shop.id = sale.shop GROUP BY region ORDER BY 3 DESC",
    "SELECT name, total, rank() OVER (ORDER BY total DESC), lag(total) OVER (ORDER BY total DESC) FROM"
    " (SELECT shop, sum(price) AS total FROM sale GROUP BY shop) JOIN shop ON id = shop ORDER BY 3 LIMIT 4",
    "SELECT count(*), count(DISTINCT a.day) FROM sale a JOIN sale b USING (shop, day) WHERE a.id < b.id",
    "SELECT count(*) FROM sale WHERE note LIKE '%35%39' OR note GLOB '3[1-3]*37'",
    "SELECT day FROM sale WHERE price > 1240 INTERSECT SELECT day FROM sale WHERE price < 4 LIMIT 4",
    "UPDATE sale SET price = price * 1.5, note = replace(note, '3', 'xy') WHERE day % 5 = 0",
    "BEGIN",
    "DELETE FROM shop WHERE region < 3",
    "SELECT count(*), total(length(note)) FROM sale",
    "ROLLBACK",
    "SELECT json_group_object(shop, changes) FROM (SELECT * FROM audit ORDER BY 2 DESC, 1 LIMIT 4)",
    "SELECT json_extract('{\"a\": [1, {\"b\": 2.5e3}]}', '$.a[1].b'), date('2024-02-28', '+367 days'),"
    " 9223372036854775807 + 1, -17 / 5, 1e-7 / 3, CAST('12.75x' AS REAL), quote(x'00ff'), 1 << 62",
    "ALTER TABLE sale DROP COLUMN note",
    "VACUUM",
    "PRAGMA integrity_check",
};

static int run(sqlite3 *database, const char *sql, int scale) {
  sqlite3_stmt *statement;
  if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK) return 0;
  if (sqlite3_bind_parameter_count(statement)) sqlite3_bind_int(statement, 1, scale);
  while (sqlite3_step(statement) == SQLITE_ROW) {
    for (int column = 0; column < sqlite3_column_count(statement); column++) {
      const char *text = (const char *)sqlite3_column_text(statement, column);
      printf("%s%s", column ? " | " : "", text ? text : "null");
    }
    putchar('\n');
  }
  return sqlite3_finalize(statement) == SQLITE_OK;
}

int main(int argc, char **argv) {
  sqlite3 *database;
  sqlite3_open(":memory:", &database);
  for (size_t i = 0; i < sizeof statements / sizeof *statements; i++) {
    if (!run(database, statements[i], argc > 1 ? atoi(argv[1]) : 1)) {
      printf("failed: %s: %s\n", statements[i], sqlite3_errmsg(database));
      return 1;
    }
  }
  return sqlite3_close(database);
}
