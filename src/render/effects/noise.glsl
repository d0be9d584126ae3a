// Integers give every device the same numbers, which the usual fract(sin()) doesn't.
uint hash(uint value) {
    value = (value ^ (value >> 16)) * 0x85ebca6bu;
    value = (value ^ (value >> 13)) * 0xc2b2ae35u;
    return value ^ (value >> 16);
}

float unit_hash(uint value) {
    return float(hash(value) >> 8) / 16777216.0;
}

// Smooth, from 0 to 1, with features about 1 apart.
float noise(vec2 at) {
    vec2 corner = floor(at), share = smoothstep(0, 1, at - corner);
    uint cell = uint(int(corner.x)) + uint(int(corner.y)) * 7919u;
    return mix(mix(unit_hash(cell), unit_hash(cell + 1), share.x),
               mix(unit_hash(cell + 7919), unit_hash(cell + 7920), share.x), share.y);
}
