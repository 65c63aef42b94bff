import type { FluidWorld } from "./fluid.ts";
import type { SandWorld } from "./sand.ts";

type Canvas = HTMLCanvasElement | OffscreenCanvas;
type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** By `fluidMaterials`. */
const hues = ["215 75%", "40 55%", "35 5%", "28 35%", "20 40%", "30 28%", "215 15%"];

function drawSand(world: SandWorld, context: Context): void {
  const { canvas } = context;
  const { width, height } = world.bounds;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.putImageData(new ImageData(world.readPixels(), width, height), 0, 0);
}

function drawFluid(world: FluidWorld, context: Context): void {
  const { canvas } = context;
  const { tank, positions, velocities, materials } = world;
  const scale = Math.min(canvas.width / tank[0], canvas.height / tank[1]);
  const left = (canvas.width - scale * tank[0]) / 2;
  const side = Math.ceil(scale * world.spacing);
  context.clearRect(0, 0, canvas.width, canvas.height);
  materials.forEach((material, i) => {
    const [x = 0, y = 0] = positions.subarray(3 * i);
    const speed = Math.hypot(...velocities.subarray(3 * i, 3 * i + 3)) / Math.sqrt(tank[1]);
    context.fillStyle = `hsl(${hues[material]} ${Math.round(Math.min(50 + 9 * speed, 92))}%)`;
    context.fillRect(left + scale * x - side / 2, canvas.height - scale * y - side / 2, side, side);
  });
}

/**
 * Shows a world on a clear background. For sand, the canvas takes a pixel for each cell. A fluid is
 * seen from the front, and fitted to the canvas.
 */
export function draw(world: SandWorld | FluidWorld, canvas: Canvas): void {
  const context = canvas.getContext("2d");
  if (!context) throw new TypeError("the canvas already has a context that is not 2D");
  if (world.kind === "sand") drawSand(world, context);
  else drawFluid(world, context);
}
