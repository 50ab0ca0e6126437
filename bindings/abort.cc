// Linked into every module. The standard containers abort if the memory cannot grow, which the checks
// before them make rare. JavaScript must be able to tell that from a trap.
#include "abi.h"

SCANPAD_IMPORT(outOfMemory) void HostOutOfMemory [[noreturn]] ();

extern "C" void abort() { HostOutOfMemory(); }
