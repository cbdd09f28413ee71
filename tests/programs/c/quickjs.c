/* Evaluates JavaScript that reaches the interpreter, the collector and the main built-in objects. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quickjs.h"

static const char *const scripts[] = {
    "const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2);"
    "Array.from({length: scale}, () => fib(23)).reduce((a, b) => a + b)",

    "let seed = 7, random = () => seed = Math.imul(seed, 1103515245) + 12345 >>> 0;"
    "const list = Array.from({length: 10000 * scale}, random).sort((a, b) => a - b);"
    "[list.slice(0, 3), Float32Array.from(list).sort().at(-1), new Set(list.map(n => n % 9973)).size]",

    "class Ring { #next = this; link(other) { this.#next = other; return other } }"
    "function* rings(n) { while (n--) yield new Ring().link(new Ring) }"
    "let caught = 0;"
    "for (const ring of rings(10000 * scale)) try { if (random() % 7 == 0) ring.absent() } catch { caught++ }"
    "caught",

    "const rows = list.slice(0, 2000 * scale).map((n, i) => ({id: i, name: n.toString(36), share: n / 7}));"
    "const text = JSON.stringify(rows);"
    "[text.length, JSON.parse(text)[99].share, text.replace(/\"(\\w+)\":/g, (_, k) => k.toUpperCase()).slice(0, 50)]",

    "let product = 1n;"
    "for (let i = 1n; i < 300 * scale; i++) product *= i;"
    "[product % (2n ** 127n - 1n), product.toString().length, (0.1 + 0.2).toFixed(20), 1e21 / 3,"
    " Math.hypot(3, 4), '\\u00e9'.normalize('NFD').length, new Date(1e12).toISOString()]",
};

int main(int argc, char **argv) {
  JSRuntime *runtime = JS_NewRuntime();
  JSContext *context = JS_NewContext(runtime);
  JSValue global = JS_GetGlobalObject(context);
  JS_SetPropertyStr(context, global, "scale", JS_NewInt32(context, argc > 1 ? atoi(argv[1]) : 1));
  JS_FreeValue(context, global);
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
    JSValue value = JS_Eval(context, scripts[i], strlen(scripts[i]), "script", JS_EVAL_TYPE_GLOBAL);
    int failed = JS_IsException(value);
    const char *text = JS_ToCString(context, failed ? JS_GetException(context) : value);
    puts(text);
    if (failed) return 1;
    JS_FreeCString(context, text);
    JS_FreeValue(context, value);
  }
  JS_FreeContext(context);
  JS_FreeRuntime(runtime);
  return 0;
}
