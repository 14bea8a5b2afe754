#pragma once

// Marks an inner loop: all that it calls is compiled into it. Left alone, compilers give up on
// inlining Eigen's many small functions.
#if defined(__GNUC__)
#define DTLAB_HOT [[gnu::flatten]]
#else
#define DTLAB_HOT
#endif
