/* Lets Python drive the C that murphi2c makes of a spec. compiled.py puts that C in front of this
   file, and defines VARIABLES, START, RULES, MOVES and MOVE_COUNT. */

#include <setjmp.h>

#define EXPORT __attribute__((visibility("default")))

#define VARIABLE(name) sizeof name,
EXPORT const int bridge_sizes[] = {VARIABLES};
#undef VARIABLE

#define VARIABLE(name) +sizeof name
enum { BRIDGE_KEY = VARIABLES };
#undef VARIABLE

/* The results of the last call. */
EXPORT int bridge_moves[MOVE_COUNT];
EXPORT char bridge_keys[MOVE_COUNT][BRIDGE_KEY];
EXPORT const char *bridge_problem;
EXPORT int bridge_culprit;

static jmp_buf bridge_escape;

static void bridge_fail(const char *message) {
  bridge_problem = message;
  longjmp(bridge_escape, 1);
}

static void bridge_load(const char *key) {
#define VARIABLE(name) memcpy(&name, key, sizeof name); key += sizeof name;
  VARIABLES
#undef VARIABLE
}

static void bridge_save(char *key) {
#define VARIABLE(name) memcpy(key, &name, sizeof name); key += sizeof name;
  VARIABLES
#undef VARIABLE
}

/* Make the move, if its guard allows it. */
static bool bridge_fire(int number) {
  static const struct { int rule, args[2]; } moves[] = {MOVES};
  const int *args = moves[number].args;
#define RULE(id, name, call) \
  if (moves[number].rule == id && guard_##name call) { rule_##name call; return true; }
  RULES
  return false;
}

/* Put the first state in bridge_keys[0]. Return 1, or -1 if an assertion fails. */
EXPORT int bridge_start(void) {
  failed_assertion = error = bridge_fail; /* these would end the process */
  if (setjmp(bridge_escape)) return -1;
  START();
  bridge_save(bridge_keys[0]);
  return 1;
}

/* List the moves that a state allows and where they lead. Return how many, or -1 likewise. */
EXPORT int bridge_expand(const char *key) {
  if (setjmp(bridge_escape)) return -1;
  int count = 0;
  bridge_load(key);
  for (bridge_culprit = 0; bridge_culprit < MOVE_COUNT; bridge_culprit++) {
    if (bridge_fire(bridge_culprit)) {
      bridge_moves[count] = bridge_culprit;
      bridge_save(bridge_keys[count++]);
      bridge_load(key);
    }
  }
  return count;
}
