// printf reads through a pointer only where its format prints a string.
// RUN: %expect use-after-unmap %s

#include "../checks/Inputs/common.h"
#include <stdio.h>
#include <wchar.h>

static void *stale(cl_mem Buffer) {
  void *Text = clEnqueueMapBuffer(Queue, Buffer, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, Buffer, Text, 0, NULL, NULL);
  return Text;
}

void addresses(cl_mem Buffer) {
  char *Text = stale(Buffer);
  printf("%%s %p %s\n", Text, "");
  printf("%2$s %1$p\n", Text, "");
  printf("%*s %p\n", 8, "", Text);
}

void afterWidth(cl_mem Buffer) {
  char *Text = stale(Buffer);
  printf("%d%% %-*.*s\n", 1, 8, 8, Text);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Text' is read after it was unmapped
}

void byPosition(cl_mem Buffer) {
  char *Text = stale(Buffer);
  printf("%2$p %1$s\n", Text, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Text' is read after it was unmapped
}

void wide(cl_mem Buffer) {
  wchar_t *Text = stale(Buffer);
  wprintf(L"%d %ls\n", 1, Text);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Text' is read after it was unmapped
}
