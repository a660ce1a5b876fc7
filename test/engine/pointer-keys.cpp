// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A char pointer that serves as a key is not read.
#include "Inputs/probes.h"
#include <map>

void textKey(cl_mem b, std::map<char *, int> &m) {
  char *p = (char *)MAP(b);
  UNMAP(b, p);
  m[p] = 0;
}
