// The GPU underneath is NVIDIA's, whichever runtime drives it.
#pragma once

#include "nvidia/warp.cuh"
