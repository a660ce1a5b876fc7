// Stands in for Direct3D 10.
#pragma once

typedef unsigned UINT;
typedef int DXGI_FORMAT;
typedef struct ID3D10Buffer ID3D10Buffer;
typedef struct ID3D10Texture2D ID3D10Texture2D;
typedef struct ID3D10Texture3D ID3D10Texture3D;
