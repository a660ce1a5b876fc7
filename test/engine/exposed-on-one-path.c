// Unseen code gets the array on each of two paths, and may fill it on both.
// RUN: %expect all %s
#include <CL/cl.h>

void note(void);
void fill(cl_mem *Table);

void zerosAreForgotten(cl_command_queue Q, int Early) {
  cl_mem Table[2] = {0};
  note();
  if (Early) {
    fill(Table);
    return;
  }
  fill(Table);
  clEnqueueFillBuffer(Q, Table[1], &Early, sizeof Early, 0, sizeof Early, 0, NULL, NULL);
}
