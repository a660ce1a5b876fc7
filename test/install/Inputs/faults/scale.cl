// float4 and get_global_id come from Clang's own headers.
kernel void scale(global float4 *data, float4 factor) { data[get_global_id(0)] *= factor; }
