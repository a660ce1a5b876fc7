// An OpenGL buffer for OpenCL to share: the strict layer's stand-in, or else a real one, through
// EGL and without a window. EGL is loaded at run time, so neither its headers nor its library is
// needed.
#ifndef CL_LINT_TEST_OPENGL_H
#define CL_LINT_TEST_OPENGL_H

#include "extensions.h"

#include <CL/cl_gl.h>
#include <dlfcn.h>

enum {
  EGL_OPENGL_API = 0x30A2,
  EGL_PLATFORM_DEVICE_EXT = 0x313F,
  GL_ARRAY_BUFFER = 0x8892,
  GL_DYNAMIC_DRAW = 0x88E8
};

typedef struct {
  cl_GLuint Name;
  /// Those of an OpenCL context that can share the buffer.
  cl_context_properties Properties[7];
} GlBuffer;

static inline void finishStandIn(void) {}

static void (*glFinish)(void) = finishStandIn;

/// A function of EGL or OpenGL.
static inline void *findGlFunction(const char *Name) {
  void *Library = dlopen("libEGL.so.1", RTLD_NOW);
  void *(*eglGetProcAddress)(const char *) = Library ? dlsym(Library, "eglGetProcAddress") : NULL;
  if (!eglGetProcAddress)
    skip("the system", "libEGL.so.1");
  void *Function = eglGetProcAddress(Name);
  if (!Function)
    skip("EGL", Name);
  return Function;
}

/// Makes a context on EGL's first device current.
static inline void openGl(void **Display, void **Context) {
  unsigned (*eglQueryDevicesEXT)(int, void **, int *) = findGlFunction("eglQueryDevicesEXT");
  void *(*eglGetPlatformDisplayEXT)(unsigned, void *, const int *) =
      findGlFunction("eglGetPlatformDisplayEXT");
  unsigned (*eglInitialize)(void *, int *, int *) = findGlFunction("eglInitialize");
  unsigned (*eglBindAPI)(unsigned) = findGlFunction("eglBindAPI");
  void *(*eglCreateContext)(void *, void *, void *, const int *) =
      findGlFunction("eglCreateContext");
  unsigned (*eglMakeCurrent)(void *, void *, void *, void *) = findGlFunction("eglMakeCurrent");

  void *Device;
  int Count = 0;
  if (!eglQueryDevicesEXT(1, &Device, &Count) || Count == 0)
    skip("EGL", "a device");
  *Display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, Device, NULL);
  if (!eglInitialize(*Display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
    skip("EGL", "OpenGL");
  *Context = eglCreateContext(*Display, NULL, NULL, NULL);
  if (!*Context || !eglMakeCurrent(*Display, NULL, NULL, *Context))
    skip("EGL", "a context without a window");
}

static inline GlBuffer createGlBuffer(cl_device_id Device, size_t Size, const void *Contents) {
  cl_platform_id Platform = platformOf(Device);
  cl_GLuint (*createStandIn)(size_t, const void *) =
      clGetExtensionFunctionAddressForPlatform(Platform, "clCreateGLBufferSTRICT");
  if (createStandIn)
    return (GlBuffer){createStandIn(Size, Contents),
                      {CL_CONTEXT_PLATFORM, (cl_context_properties)Platform, 0}};

  requireExtension(Device, "cl_khr_gl_sharing");
  void *Display, *Context;
  openGl(&Display, &Context);
  void (*glGenBuffers)(int, cl_GLuint *) = findGlFunction("glGenBuffers");
  void (*glBindBuffer)(cl_GLenum, cl_GLuint) = findGlFunction("glBindBuffer");
  void (*glBufferData)(cl_GLenum, size_t, const void *, cl_GLenum) = findGlFunction("glBufferData");
  glFinish = findGlFunction("glFinish");
  cl_GLuint Name;
  glGenBuffers(1, &Name);
  glBindBuffer(GL_ARRAY_BUFFER, Name);
  glBufferData(GL_ARRAY_BUFFER, Size, Contents, GL_DYNAMIC_DRAW);
  return (GlBuffer){Name,
                    {CL_CONTEXT_PLATFORM, (cl_context_properties)Platform, CL_EGL_DISPLAY_KHR,
                     (cl_context_properties)Display, CL_GL_CONTEXT_KHR,
                     (cl_context_properties)Context, 0}};
}

#endif
