// Enough of WebGPU, on WebGL2, for the sand's renderer: its pipelines are looked up in ./sand.

import type { Box } from "../requests.ts";
import {
  Blend,
  BufferUse,
  Command,
  Format,
  type Backend,
  type Find,
  type PipelineDef,
  type Step,
  type TextureDef,
} from "./backend.ts";
import cells from "./sand/cells.glsl?raw";
import fields from "./sand/fields.glsl?raw";
import light from "./sand/light.glsl?raw";
import main from "./sand/main.glsl?raw";
import marks from "./sand/marks.glsl?raw";
import studio from "./sand/studio.glsl?raw";

const GL = WebGL2RenderingContext;
const wordsInARow = 1024;
const bindings = 18;
const sandShader = [cells, marks, fields, light, studio, main].join("\n");

class Texture {
  framebuffer: WebGLFramebuffer | null = null;
  constructor(
    readonly object: WebGLTexture,
    readonly kind: GLenum,
    readonly width: number,
    readonly height: number,
  ) {}
}

interface Pipeline {
  program: WebGLProgram;
  blends: boolean;
  canvasHeight: WebGLUniformLocation | null;
}

const glslTypes: Record<string, string> = {
  f32: "float",
  u32: "uint",
  vec2f: "vec2",
  vec2u: "uvec2",
};

/** What src/gpu/prelude.hpp has put before a shader, in GLSL. */
function preludeOf(wgsl: string): string {
  const constants = [...wgsl.matchAll(/^const (\w+): (\w+) = (.*);/gm)].map(
    ([, name, type, value]) => `const ${glslTypes[type!]} ${name} = ${glslTypes[type!]}(${value});`,
  );
  const members = /struct SandUniforms \{([^}]*)/
    .exec(wgsl)?.[1]
    ?.replace(/(\w+): (\w+),/g, (_, name: string, type: string) => `${glslTypes[type]} ${name};`);
  return `${constants.join("\n")}\nlayout(std140) uniform View {${members}} view;`;
}

export class WebGl implements Backend<Texture, WebGLBuffer | Texture, Pipeline> {
  readonly api = "WebGL2";
  readonly name = "WebGL2";
  readonly software = false;
  readonly windowFormat = Format.rgba8;
  readonly largestBuffer = 4 * wordsInARow * 2048;
  readonly largestSide: number;
  readonly lost: Promise<void>;
  /** By `Format`, where it is not RGBA8. */
  private readonly formats: Record<number, GLenum> = { [Format.rg8Uint]: GL.RG8UI };

  static open(canvas: OffscreenCanvas): WebGl | undefined {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    return gl ? new WebGl(gl, canvas) : undefined;
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly canvas: OffscreenCanvas,
  ) {
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { once: true });
    this.lost = new Promise((resolve) =>
      canvas.addEventListener("webglcontextrestored", () => resolve(), { once: true }),
    );
    this.largestSide = Math.min(
      gl.getParameter(GL.MAX_TEXTURE_SIZE) as number,
      gl.getParameter(GL.MAX_RENDERBUFFER_SIZE) as number,
    );
    // Without these, the studio look is made in bytes, and its faint light has steps.
    if (gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float"))
      this.formats[Format.rgba16Float] = GL.RGBA16F;
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    gl.blendFunc(GL.SRC_ALPHA, GL.ONE_MINUS_SRC_ALPHA);
  }

  finished(): Promise<void> {
    return Promise.resolve();
  }

  keepPace(): Promise<void> {
    return Promise.resolve();
  }

  makeTexture({ width, height, format, layers, target }: TextureDef): Texture {
    const texture = this.allocate(this.formats[format] ?? GL.RGBA8, width, height, layers);
    if (!target) return texture;
    texture.framebuffer = this.gl.createFramebuffer();
    this.gl.bindFramebuffer(GL.FRAMEBUFFER, texture.framebuffer);
    this.gl.framebufferTexture2D(
      GL.FRAMEBUFFER,
      GL.COLOR_ATTACHMENT0,
      GL.TEXTURE_2D,
      texture.object,
      0,
    );
    return texture;
  }

  makeBuffer(use: number, size: number): WebGLBuffer | Texture {
    if (use === BufferUse.storage)
      return this.allocate(GL.R32UI, wordsInARow, Math.ceil(size / 4 / wordsInARow), 0);
    return this.gl.createBuffer();
  }

  /** Each texture has its own filter. */
  makeSampler(): null {
    return null;
  }

  makePipeline({ wgsl, first, fragment, blend }: PipelineDef): Pipeline {
    const { gl } = this;
    const program = gl.createProgram();
    let log = "";
    for (const [kind, head] of [
      [GL.VERTEX_SHADER, `VERTEX\n#define ENTRY ${first}`],
      [GL.FRAGMENT_SHADER, `ENTRY ${fragment}`],
    ] as const) {
      const shader = gl.createShader(kind);
      if (!shader) break;
      gl.shaderSource(
        shader,
        `#version 300 es\n#define ${head}\n${sandShader.replace("PRELUDE", preludeOf(wgsl))}`,
      );
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, GL.LINK_STATUS) && !gl.isContextLost())
      throw new Error(`The GPU failed: ${log}${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    for (let slot = 1; slot < bindings; ++slot)
      gl.uniform1i(gl.getUniformLocation(program, `b${slot}`), slot);
    return {
      program,
      blends: blend === Blend.alpha,
      canvasHeight: gl.getUniformLocation(program, "canvas_height"),
    };
  }

  bind(_: Pipeline, entries: [number, unknown][]): Map<number, unknown> {
    return new Map(entries);
  }

  release(object: unknown): void {
    if (object instanceof WebGLBuffer) this.gl.deleteBuffer(object);
    if (!(object instanceof Texture)) return;
    this.gl.deleteFramebuffer(object.framebuffer);
    this.gl.deleteTexture(object.object);
  }

  writeBuffer(buffer: WebGLBuffer | Texture, bytes: Uint8Array): void {
    const { gl } = this;
    if (!(buffer instanceof Texture)) {
      gl.bindBuffer(GL.UNIFORM_BUFFER, buffer);
      gl.bufferData(GL.UNIFORM_BUFFER, bytes, GL.DYNAMIC_DRAW);
      return;
    }
    const rows = Math.ceil(bytes.length / 4 / wordsInARow);
    const words = new Uint32Array(rows * wordsInARow);
    new Uint8Array(words.buffer).set(bytes);
    gl.bindTexture(GL.TEXTURE_2D, buffer.object);
    gl.pixelStorei(GL.UNPACK_ROW_LENGTH, 0);
    gl.texSubImage2D(
      GL.TEXTURE_2D,
      0,
      0,
      0,
      wordsInARow,
      rows,
      GL.RED_INTEGER,
      GL.UNSIGNED_INT,
      words,
    );
  }

  /** An array holds looks, of two bytes; any other texture, colours. */
  writeTexture(
    { object, kind }: Texture,
    [x, y, width, height]: Box,
    layer: number,
    bytes: Uint8Array,
    bytesPerRow: number,
  ): void {
    const { gl } = this;
    gl.bindTexture(kind, object);
    gl.pixelStorei(GL.UNPACK_ROW_LENGTH, bytesPerRow / (kind === GL.TEXTURE_2D ? 4 : 2));
    if (kind === GL.TEXTURE_2D)
      gl.texSubImage2D(kind, 0, x, y, width, height, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
    else
      gl.texSubImage3D(
        kind,
        0,
        x,
        y,
        layer,
        width,
        height,
        1,
        GL.RG_INTEGER,
        GL.UNSIGNED_BYTE,
        bytes,
      );
  }

  readBuffer(): Promise<Uint8Array> {
    return Promise.reject(new Error("WebGL2 does not compute."));
  }

  readPicture({ framebuffer, width, height }: Texture): Promise<ImageData> {
    const picture = new ImageData(width, height);
    this.gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    this.gl.readPixels(0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, picture.data);
    return Promise.resolve(picture);
  }

  render(
    target: Texture | undefined,
    _: unknown,
    clear: number[],
    steps: Step[],
    find: Find,
  ): void {
    const { gl } = this;
    const { width, height } = target ?? this.canvas;
    gl.bindFramebuffer(GL.FRAMEBUFFER, target?.framebuffer ?? null);
    gl.viewport(0, 0, width, height);
    gl.enable(GL.SCISSOR_TEST);
    gl.scissor(0, 0, width, height);
    gl.clearBufferfv(GL.COLOR, 0, clear);
    for (const [command, a, b, c, d] of steps) {
      if (command === Command.use) this.use(find(a), find(b), target ? 0 : height);
      if (command === Command.clip) gl.scissor(a, target ? b : height - b - d, c, d);
      if (command === Command.draw) gl.drawArrays(GL.TRIANGLES, 0, a);
    }
  }

  compute(): void {
    throw new Error("WebGL2 does not compute.");
  }

  /** WebGL2 takes each call as it comes. */
  submit(): void {}

  private use(
    { program, blends, canvasHeight }: Pipeline,
    bound: Map<number, unknown>,
    height: number,
  ): void {
    const { gl } = this;
    gl.useProgram(program);
    gl.uniform1f(canvasHeight, height);
    gl[blends ? "enable" : "disable"](GL.BLEND);
    // What is left bound from before might be the target.
    for (let slot = bindings - 1; slot >= 0; --slot) {
      const object = bound.get(slot);
      gl.activeTexture(GL.TEXTURE0 + slot);
      if (object instanceof Texture) gl.bindTexture(object.kind, object.object);
      else gl.bindTexture(GL.TEXTURE_2D, null);
      if (object instanceof WebGLBuffer) gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, object);
    }
  }

  private allocate(format: GLenum, width: number, height: number, layers: number): Texture {
    const { gl } = this;
    const kind = layers > 0 ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D;
    const texture = new Texture(gl.createTexture(), kind, width, height);
    gl.bindTexture(kind, texture.object);
    if (layers > 0) gl.texStorage3D(kind, 1, format, width, height, layers);
    else gl.texStorage2D(kind, 1, format, width, height);
    const blends = format === GL.RGBA8 || format === GL.RGBA16F;
    for (const filter of [GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER])
      gl.texParameteri(kind, filter, blends ? GL.LINEAR : GL.NEAREST);
    for (const wrap of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T])
      gl.texParameteri(kind, wrap, GL.CLAMP_TO_EDGE);
    return texture;
  }
}
