#include "common.h"

static struct command {
    const char *name, *option;
    command_main *run;
} * commands;
static size_t command_count;

void command_register(const char *name, const char *option, command_main *run) {
    commands = or_quit(reallocarray(commands, command_count + 1, sizeof *commands));
    commands[command_count++] = (struct command){name, option, run};
}

static bool has_option(int argc, char **argv, const char *option) {
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        if (strcspn(argv[at], "=") == strlen(option) &&
            !strncmp(argv[at], option, strlen(option))) {
            return true;
        }
    }
    return false;
}

command_main *command_for(int argc, char **argv) {
    command_main *plain = NULL;
    for (size_t at = 0; argc > 0 && at < command_count; at++) {
        if (strcmp(commands[at].name, argv[0]) != 0) {
            continue;
        }
        if (!commands[at].option) {
            plain = commands[at].run;
        } else if (has_option(argc, argv, commands[at].option)) {
            return commands[at].run;
        }
    }
    return plain;
}
