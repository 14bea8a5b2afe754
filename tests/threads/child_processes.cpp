// QProcess starts a child that shares its parent's memory until it calls exec. ThreadSanitizer takes every
// clone() for a fork, and aborts when its own state turns out to be shared. So here the child gets a copy.

#include <sched.h>

namespace dtlab {

using ChildMain = int (*)(void*);

int sanitizersClone(ChildMain main, void* stack, int flags, void* argument, int* parentId, void* storage,
                    int* childId) asm("__interceptor_clone");
int cloneUnshared(ChildMain main, void* stack, int flags, void* argument, int* parentId, void* storage,
                  int* childId) asm("clone");

int cloneUnshared(ChildMain main, void* stack, int flags, void* argument, int* parentId, void* storage,
                  int* childId)
{
    return sanitizersClone(main, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, parentId, storage,
                           childId);
}

} // namespace dtlab
