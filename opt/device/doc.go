// Package device holds the passes that only GPU targets need. In the order in which they run:
//
//   - Close makes the module a whole program whose exports are kernels, and refuses what cannot run there.
//   - Spread divides a kernel's foreach or launch among the waves of a grid, where that is right.
//   - RunTasksInTurn makes a loop of any other launch.
//   - PlaceFrames moves local variables to a stack that the lanes of a wave share.
//
// After them the IR has no slots and no calls to other objects, and each export has an ir.Kernel.
package device
