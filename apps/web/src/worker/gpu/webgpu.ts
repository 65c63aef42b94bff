import type { Box } from "../requests.ts";
import {
  BufferUse,
  Command,
  type Backend,
  type Find,
  type PipelineDef,
  type Step,
  type TextureDef,
} from "./backend.ts";

const formats: GPUTextureFormat[] = [
  "rgba8unorm",
  "bgra8unorm",
  "rg8uint",
  "rg16float",
  "rgba16float",
  "r32float",
  "depth32float",
];

const sum: GPUBlendComponent = { srcFactor: "one", dstFactor: "one" };
const blends: (GPUBlendState | undefined)[] = [
  undefined,
  {
    color: { srcFactor: "src-alpha", dstFactor: "one-minus-src-alpha" },
    alpha: { srcFactor: "one", dstFactor: "one-minus-src-alpha" },
  },
  { color: sum, alpha: sum },
];

class Texture {
  constructor(
    readonly texture: GPUTexture,
    readonly view: GPUTextureView,
  ) {}
}

type Pipeline = GPURenderPipeline | GPUComputePipeline;

export class WebGpu implements Backend<Texture, GPUBuffer, Pipeline> {
  readonly api = "WebGPU";
  readonly name: string;
  readonly software: boolean;
  readonly windowFormat: number;
  readonly largestBuffer: number;
  readonly largestSide: number;
  readonly lost: Promise<void>;
  private readonly modules = new Map<string, GPUShaderModule>();
  private encoder: GPUCommandEncoder | undefined;
  private lastMark: Promise<unknown> = Promise.resolve();

  /** Nothing if the browser has no WebGPU; the canvas is then still free. */
  static async open(
    canvas: OffscreenCanvas,
    complain: (message: string) => void,
  ): Promise<WebGpu | undefined> {
    const adapter = await (navigator.gpu as GPU | undefined)?.requestAdapter({
      powerPreference: "high-performance",
    });
    const device = await adapter
      ?.requestDevice({
        requiredLimits: { maxTextureDimension2D: adapter.limits.maxTextureDimension2D },
      })
      .catch(() => undefined);
    const context = device && canvas.getContext("webgpu");
    if (!adapter || !context) return undefined;
    device.addEventListener("uncapturederror", (event) =>
      complain(`The GPU failed: ${event.error.message}`),
    );
    return new WebGpu(device, context, adapter.info);
  }

  private constructor(
    private readonly device: GPUDevice,
    private readonly context: GPUCanvasContext,
    info: GPUAdapterInfo,
  ) {
    const format = navigator.gpu.getPreferredCanvasFormat();
    context.configure({ device, format, alphaMode: "opaque" });
    this.name = info.description || `${info.vendor} ${info.architecture}`.trim() || "the GPU";
    this.software = info.isFallbackAdapter || info.architecture === "swiftshader";
    this.windowFormat = formats.indexOf(format);
    this.largestBuffer = device.limits.maxStorageBufferBindingSize;
    this.largestSide = device.limits.maxTextureDimension2D;
    this.lost = device.lost.then(() => undefined);
  }

  finished(): Promise<unknown> {
    return this.prompted(this.device.queue.onSubmittedWorkDone(), 8);
  }

  keepPace(): Promise<unknown> {
    const earlier = this.lastMark;
    this.lastMark = this.device.queue.onSubmittedWorkDone().catch(() => undefined);
    return this.prompted(earlier, 1);
  }

  makeTexture({ width, height, format, layers, target }: TextureDef): Texture {
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_DST, COPY_SRC } = GPUTextureUsage;
    const usage =
      formats[format] === "depth32float"
        ? RENDER_ATTACHMENT
        : TEXTURE_BINDING | COPY_DST | (target ? RENDER_ATTACHMENT | COPY_SRC : 0);
    const texture = this.device.createTexture({
      size: [width, height, Math.max(layers, 1)],
      format: formats[format]!,
      usage,
    });
    return new Texture(texture, texture.createView({ dimension: layers > 0 ? "2d-array" : "2d" }));
  }

  makeBuffer(use: number, size: number): GPUBuffer {
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.device.createBuffer({
      size,
      usage: COPY_DST | (use === BufferUse.uniform ? UNIFORM : STORAGE | COPY_SRC),
    });
  }

  makeSampler(): GPUSampler {
    return this.device.createSampler({ magFilter: "linear", minFilter: "linear" });
  }

  makePipeline({ wgsl, first, fragment, target, blend, depth }: PipelineDef): Pipeline {
    const module = this.modules.get(wgsl) ?? this.device.createShaderModule({ code: wgsl });
    this.modules.set(wgsl, module);
    if (fragment === "")
      return this.device.createComputePipeline({
        layout: "auto",
        compute: { module, entryPoint: first },
      });
    return this.device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: first },
      fragment: {
        module,
        entryPoint: fragment,
        targets: [{ format: formats[target]!, blend: blends[blend] }],
      },
      depthStencil: depth
        ? { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" }
        : undefined,
    });
  }

  bind(pipeline: Pipeline, entries: [number, unknown][]): GPUBindGroup {
    const resourceOf = (object: unknown): GPUBindingResource => {
      if (object instanceof GPUBuffer) return { buffer: object };
      return object instanceof Texture ? object.view : (object as GPUSampler);
    };
    return this.device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: entries.map(([binding, object]) => ({ binding, resource: resourceOf(object) })),
    });
  }

  release(object: unknown): void {
    if (object instanceof GPUBuffer) object.destroy();
    if (object instanceof Texture) object.texture.destroy();
  }

  writeBuffer(buffer: GPUBuffer, bytes: Uint8Array): void {
    this.device.queue.writeBuffer(buffer, 0, bytes);
  }

  writeTexture(
    { texture }: Texture,
    [x, y, width, height]: Box,
    layer: number,
    bytes: Uint8Array,
    bytesPerRow: number,
  ): void {
    this.device.queue.writeTexture({ texture, origin: [x, y, layer] }, bytes, { bytesPerRow }, [
      width,
      height,
    ]);
  }

  readBuffer(buffer: GPUBuffer, size: number): Promise<Uint8Array> {
    return this.read(size, (encoder, to) => encoder.copyBufferToBuffer(buffer, 0, to, 0, size));
  }

  async readPicture({ texture }: Texture): Promise<ImageData> {
    const { width, height } = texture;
    const bytesPerRow = Math.ceil(width / 64) * 256;
    const rows = await this.read(bytesPerRow * height, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
    );
    const picture = new ImageData(width, height);
    for (let y = 0; y < height; ++y)
      picture.data.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * width * y);
    return picture;
  }

  render(
    target: Texture | undefined,
    depth: Texture | undefined,
    clearValue: number[],
    steps: Step[],
    find: Find,
  ): void {
    const encoder = (this.encoder ??= this.device.createCommandEncoder());
    const view = target?.view ?? this.context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue, loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: depth && {
        view: depth.view,
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    for (const [command, a, b, c, d] of steps) {
      if (command === Command.clip) pass.setScissorRect(a, b, c, d);
      if (command === Command.draw && a > 0) pass.draw(a);
      if (command !== Command.use) continue;
      pass.setPipeline(find(a));
      pass.setBindGroup(0, find<GPUBindGroup>(b));
    }
    pass.end();
  }

  compute(steps: Step[], find: Find): void {
    const encoder = (this.encoder ??= this.device.createCommandEncoder());
    let pass: GPUComputePassEncoder | undefined;
    for (const [command, a, b, workgroups] of steps) {
      if (command === Command.dispatch) {
        pass ??= encoder.beginComputePass();
        pass.setPipeline(find(a));
        pass.setBindGroup(0, find<GPUBindGroup>(b));
        pass.dispatchWorkgroups(workgroups);
        continue;
      }
      pass?.end();
      pass = undefined;
      const buffer = find<GPUBuffer>(a);
      if (command === Command.clear) encoder.clearBuffer(buffer);
      if (command === Command.copy) encoder.copyBufferToBuffer(buffer, 0, find(b), 0, buffer.size);
    }
    pass?.end();
  }

  submit(): void {
    if (this.encoder) this.device.queue.submit([this.encoder.finish()]);
    this.encoder = undefined;
  }

  /**
   * Firefox looks for finished work only at a submission, or every 100 ms (its bug 1870699). So an
   * empty submission goes to the GPU every so many milliseconds until it has answered.
   */
  private prompted(answer: Promise<unknown>, interval: number): Promise<unknown> {
    const timer = setInterval(() => this.device.queue.submit([]), interval);
    return answer.finally(() => clearInterval(timer));
  }

  private async read(
    size: number,
    fill: (encoder: GPUCommandEncoder, to: GPUBuffer) => void,
  ): Promise<Uint8Array> {
    const copy = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    fill((this.encoder ??= this.device.createCommandEncoder()), copy);
    this.submit();
    await this.prompted(copy.mapAsync(GPUMapMode.READ), 1);
    const bytes = new Uint8Array(copy.getMappedRange()).slice();
    copy.destroy();
    return bytes;
  }
}
