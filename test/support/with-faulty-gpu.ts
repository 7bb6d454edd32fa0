/** For `node --import`: the command that follows finds a GPU with the fault in `GPU_FAULT`. */
import { startDawn } from '../../src/compute/webgpu/dawn.ts';
import { spoilGpu } from './faulty-gpu.ts';

await startDawn(true);
spoilGpu(process.env.GPU_FAULT);
