// Stands in for VA-API.
#pragma once

typedef unsigned VASurfaceID;
typedef struct VAImageFormat VAImageFormat;
