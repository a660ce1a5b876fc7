// RUN: %expect blocking-callback %s

#include "Inputs/common.h"

// The only registration passes NULL, so the wait is not reached.
static void CL_CALLBACK either(cl_event E, cl_int Status, void *Wait) {
  if (Wait)
    clFinish(Queue);
}

void userDataRulesItOut(cl_event E) { clSetEventCallback(E, CL_COMPLETE, either, NULL); }
