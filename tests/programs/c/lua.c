/* Runs Lua chunks that reach the compiler, the interpreter, the collector and each library. */
#include <stdio.h>
#include <stdlib.h>

#include "lauxlib.h"
#include "lua.h"
#include "lualib.h"

static const char *const chunks[] = {
    "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
    "local sum = 0\n"
    "for _ = 1, scale do sum = sum + fib(24) end\n"
    "print('calls', sum)",

    "local composite, count, limit = {}, 0, 100000 * scale\n"
    "for i = 2, limit do\n"
    "  if not composite[i] then\n"
    "    count = count + 1\n"
    "    for j = i * i, limit, i do composite[j] = true end\n"
    "  end\n"
    "end\n"
    "print('sieve', count)",

    "local seed, list = 7, {}\n"
    "for i = 1, 10000 * scale do\n"
    "  seed = seed * 6364136223846793005 + 1442695040888963407\n"
    "  list[i] = (seed >> 40) ~ (seed << 3 & 0xffff)\n"
    "end\n"
    "table.sort(list, function(a, b) return a > b end)\n"
    "print('sort', table.concat(list, ' ', 1, 4), table.remove(list), #list)",

    "local inside, side = 0, 60\n"
    "for row = 0, side * scale do for column = 0, side do\n"
    "  local a, b, x, y, n = 3 * column / side - 2, 2 * row / (side * scale) - 1, 0.0, 0.0, 0\n"
    "  while n < 50 and x * x + y * y < 4 do x, y, n = x * x - y * y + a, 2 * x * y + b, n + 1 end\n"
    "  inside = inside + n // 50\n"
    "end end\n"
    "print('floats', inside, ('%.9f %g %a'):format(math.sqrt(2) ^ 3, math.exp(1) % 0.3, 0.1))\n"
    "print(-7 // 2, -7 % 3, 7.5 // -2, 1 / 0, 2^63 == math.mininteger, math.tointeger(2^53))\n"
    "print(math.ult(1, -1), math.floor(-3.5), tonumber('0x1p4'), tonumber('zz', 36), 1 << 63)",

    "local parts = {}\n"
    "for i = 1, 5000 * scale do parts[i] = ('key%d=%x;'):format(i % 977, i * 31) end\n"
    "local text, totals = table.concat(parts), {}\n"
    "for key, value in text:gmatch('(%w+)=(%x+)') do\n"
    "  totals[key] = (totals[key] or 0) + tonumber(value, 16)\n"
    "end\n"
    "local swapped, swaps = text:upper():gsub('(%a+)(%d+)', '%2%1')\n"
    "print('strings', totals.key5, swaps, swapped:reverse():sub(1, 24), text:find('key976', 1, true))\n"
    "print(string.unpack('<i3 d z', string.pack('<i3 d z', -5, 1.25, 'end')))\n"
    "print(utf8.len(utf8.char(955, 8364, 128512)), ('%q %5s %-5d|'):format('a\\nb', 'x', 3))",

    "local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} end\n"
    "local function size(t) return t[1] and 1 + size(t[1]) + size(t[2]) or 1 end\n"
    "local nodes, finalised, weak = 0, 0, setmetatable({}, {__mode = 'k'})\n"
    "for _, mode in ipairs{'generational', 'incremental'} do\n"
    "  collectgarbage(mode)\n"
    "  for i = 1, 8 * scale do\n"
    "    nodes = nodes + size(tree(11))\n"
    "    weak[setmetatable({}, {__gc = function() finalised = finalised + 1 end})] = i\n"
    "  end\n"
    "end\n"
    "collectgarbage() collectgarbage()\n"
    "print('collector', nodes, finalised, next(weak))",

    "local squares = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i * i) end end)\n"
    "local sum, caught = 0, 0\n"
    "for i = 1, 5000 * scale do\n"
    "  sum = sum + squares()\n"
    "  local ok, problem = pcall(function() if i % 3 == 0 then error{code = i} end end)\n"
    "  if not ok then caught = caught + problem.code end\n"
    "end\n"
    "print('control', sum, caught, pcall(function() return {} + 1 end))\n"
    "do local guard <close> = setmetatable({}, {__close = function() print('closed') end}) end",

    "local Pair = {}\n"
    "Pair.__add = function(a, b) return setmetatable({a[1] + b[1], a[2] + b[2]}, Pair) end\n"
    "Pair.__tostring = function(p) return '(' .. p[1] .. ', ' .. p[2] .. ')' end\n"
    "local total = setmetatable({0, 0}, Pair)\n"
    "for i = 1, 500 * scale do\n"
    "  local code = ('local n = ... for k = 1, 3 do n = n * k + %d end return {n, n / 4}'):format(i)\n"
    "  total = total + load(string.dump(load(code)), 'dumped', 'b')(i)\n"
    "end\n"
    "print('compiler', total, debug.getinfo(1, 'l').currentline, load('x = = 1', '=bad'))",
};

int main(int argc, char **argv) {
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  lua_pushinteger(lua, argc > 1 ? atoi(argv[1]) : 1);
  lua_setglobal(lua, "scale");
  for (size_t i = 0; i < sizeof chunks / sizeof *chunks; i++) {
    if (luaL_dostring(lua, chunks[i])) {
      printf("failed: %s\n", lua_tostring(lua, -1));
      return 1;
    }
  }
  lua_close(lua);
  return 0;
}
