// Stands in for Direct3D 11.
#pragma once

typedef unsigned UINT;
typedef int DXGI_FORMAT;
typedef struct ID3D11Buffer ID3D11Buffer;
typedef struct ID3D11Texture2D ID3D11Texture2D;
typedef struct ID3D11Texture3D ID3D11Texture3D;
