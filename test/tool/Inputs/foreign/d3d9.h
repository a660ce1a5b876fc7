// Stands in for Direct3D 9.
#pragma once

typedef unsigned UINT;
typedef int D3DFORMAT;
typedef void *HANDLE;
typedef struct IDirect3DSurface9 IDirect3DSurface9;
