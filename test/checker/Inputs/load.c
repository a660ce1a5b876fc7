// Runs the main function of the library that it is given.
#include <dlfcn.h>

int main(int Count, char **Words) {
  void *Library = dlopen(Words[Count - 1], RTLD_NOW);
  int (*Main)(void) = dlsym(Library, "main");
  return Main() || dlclose(Library);
}
