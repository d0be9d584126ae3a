// The baseline of `orrery-bench submit`: three.js opens a file, and submits frames of it.
//
//     node submit.js FILE.glb DISTANCE PITCH [DISTANCE PITCH...]
//
// It prints its revision and the seconds that opening took. Then, for each orbit round the middle
// of the scene, it prints the seconds of the median frame and the draws in the last.
//
// Its WebGL calls do nothing and it draws no shadows, so a browser can only be slower.
import { readFileSync } from 'node:fs';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const WIDTH = 1920, HEIGHT = 1080, WARM_FRAMES = 4, FRAMES = 9, TURN = 0.004;

function idleContext() {
    const FLOAT = 0x1406, VEC3 = 0x8b51, MAT3 = 0x8b5b, MAT4 = 0x8b5c;
    const attributes = [{ name: 'position', type: VEC3 }, { name: 'normal', type: VEC3 }];
    // Some of those that a driver would find in use.
    const uniforms = Object.entries({
        projectionMatrix: MAT4, modelViewMatrix: MAT4, normalMatrix: MAT3,
        diffuse: VEC3, roughness: FLOAT, metalness: FLOAT,
    }).map(([name, type]) => ({ name, type, size: 1 }));
    const counts = { ACTIVE_UNIFORMS: uniforms.length, ACTIVE_ATTRIBUTES: attributes.length };
    const answers = {
        getContextAttributes: () => ({}),
        getExtension: () => null,
        getShaderPrecisionFormat: () => ({ precision: 23 }),
        getParameter: name =>
            /VERSION/.test(name) ? 'WebGL 2.0' : /VIEWPORT|BOX/.test(name) ? [0, 0, 1, 1] : 16,
        getProgramParameter: (program, name) => counts[name] ?? true,
        getActiveUniform: (program, index) => uniforms[index],
        getActiveAttrib: (program, index) => attributes[index],
        getAttribLocation: (program, name) => attributes.findIndex(each => each.name === name),
    };
    // Every name that three.js uses is a plain member, since a Proxy would add time of its own.
    const source = readFileSync(new URL('node_modules/three/build/three.module.js', import.meta.url));
    const members = [...String(source).matchAll(/(?:gl|context)\.(\w+)/g)].map(([, name]) => [
        name,
        /^[A-Z]/.test(name) ? name : answers[name] ?? (/^(create|get)/.test(name) ? () => ({}) : () => {}),
    ]);
    function Context() {}
    Object.assign(Context.prototype, Object.fromEntries(members));
    return new Context();
}

function orbit(renderer, scene, target, distance, pitch) {
    const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, distance / 100, 1e6);
    const times = [];
    for (let frame = -WARM_FRAMES; frame < FRAMES; frame++) {
        camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, 0.3 + frame * TURN);
        camera.position.add(target);
        camera.lookAt(target);
        const start = performance.now();
        renderer.render(scene, camera);
        times.push((performance.now() - start) / 1000);
    }
    return times.slice(WARM_FRAMES).sort((a, b) => a - b)[FRAMES >> 1];
}

const [path, ...numbers] = process.argv.slice(2);
const start = performance.now();
const file = readFileSync(path);
const bytes = file.buffer.slice(file.byteOffset, file.byteOffset + file.length);
const { scene } = await new GLTFLoader().parseAsync(bytes, '');
scene.updateMatrixWorld();
console.log(THREE.REVISION, (performance.now() - start) / 1000);

const middle = new THREE.Box3().setFromObject(scene).getCenter(new THREE.Vector3());
scene.add(new THREE.DirectionalLight());
const canvas = { width: WIDTH, height: HEIGHT, addEventListener() {} };
const renderer = new THREE.WebGLRenderer({ canvas, context: idleContext() });
renderer.debug.checkShaderErrors = false;
for (let i = 0; i < numbers.length; i += 2) {
    const seconds = orbit(renderer, scene, middle, Number(numbers[i]), Number(numbers[i + 1]));
    console.log(seconds, renderer.info.render.calls);
}
