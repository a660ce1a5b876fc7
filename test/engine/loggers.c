// RUN: %expect all %s
// Unseen code reaches only what it is given, and what it can call back.
#include "Inputs/probes.h"

void log_text(const char *format, ...);
void log_status(cl_int status);
void give_up(const char *why);
void synchronize(void);
void run_events(void *window);
float *next_frame(void);

extern int *shared_view;
cl_mem latest;

int logger_keeps_globals(cl_mem b) {
  shared_view = MAP(b);
  UNMAP(b, shared_view);
  log_text("unmapped %d", 1);
  return *shared_view;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void logger_waits_for_nothing(cl_mem b, int *data) {
  log_status(clEnqueueWriteBuffer(queue, b, CL_FALSE, 0, 4, data, 0, NULL, NULL));
  *data = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-unfinished-transfer]
}

int jump_shows_that_logger_returns(void) {
  cl_int status;
  cl_mem second, first = TRY_CREATE(&status);
  if (status != CL_SUCCESS) {
    log_text("no buffer");
    goto done;
  }
  second = CREATE();
done:
  RELEASE(second);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-uninitialized-handle]
  RELEASE(first);
  return status;
}

void source_keeps_out_of_globals(void) {
  while (next_frame())
    latest = CREATE();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  RELEASE(latest);
}

void parameter_stays_released(cl_mem b) {
  RELEASE(b);
  synchronize();
  RELEASE(b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}

void lost_count(void *window, void (*use)(cl_mem, void *)) {
  cl_mem b = CREATE();
  use(b, window);
  RELEASE(b);
  RELEASE(b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}

static int *table_view;
static void remap_in_table(void) { table_view = MAP(latest); }
void (*const callbacks[])(void) = {remap_in_table};

int logger_calls_no_table(cl_mem b) {
  table_view = MAP(b);
  UNMAP(b, table_view);
  log_text("unmapped");
  return *table_view;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

// Legal look-alikes.

int framework_calls_table(cl_mem b, void *window) {
  table_view = MAP(b);
  UNMAP(b, table_view);
  run_events(window);
  return *table_view;
}

void call_without_arguments_may_wait(cl_mem b, int *data) {
  clEnqueueWriteBuffer(queue, b, CL_FALSE, 0, 4, data, 0, NULL, NULL);
  synchronize();
  *data = 0;
}

void last_call_of_branch_may_exit(void) {
  cl_int status;
  cl_mem second, first = TRY_CREATE(&status);
  if (status != CL_SUCCESS)
    give_up("no buffer");
  else
    second = CREATE();
  RELEASE(second);
  RELEASE(first);
}

extern cl_event shared_event;

void retained_under_an_older_name(void) {
  MARK(&shared_event);
  clRetainEvent(shared_event);
  synchronize();
  clReleaseEvent(shared_event);
  clReleaseEvent(shared_event);
}
