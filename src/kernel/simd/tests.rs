//! Each back end's methods against their definitions, byte by byte and lane by lane.

use core::array::from_fn;

use super::{Backend, Cpu, Kernel, Lanes, Vector};

struct Methods;

impl Kernel for Methods {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let noise = |seed: u64| {
            let lane =
                |i: usize| (seed + i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            // Some bytes are 0, since packing tells those from the rest.
            Lanes(from_fn(|i| lane(i) & !(0xff << (8 * ((i + seed as usize) % 8)))))
        };
        let inputs = [noise(1), noise(20), noise(300)];
        let [a, b, c] = inputs.each_ref().map(|lanes| cpu.load(lanes, 0));
        let lanes = |vector: V| {
            let mut lanes = Lanes::ZERO;
            cpu.store(&mut lanes, 0, vector);
            lanes.0
        };
        let bytes =
            |vector: V| -> [u8; 64] { from_fn(|i| lanes(vector)[i / 8].to_ne_bytes()[i % 8]) };
        let (n, m) = (V::BYTES, V::BYTES / 8);

        let ([x, y, z], each_lane) =
            (inputs.map(|it| it.0), |name: &str, got: V, wanted: &dyn Fn(usize) -> u64| {
                (0..m).for_each(|i| assert_eq!(lanes(got)[i], wanted(i), "{name} of {n} bytes"));
            });
        each_lane("and", a.and(b), &|i| x[i] & y[i]);
        each_lane("or", a.or(b), &|i| x[i] | y[i]);
        each_lane("xor", a.xor(b), &|i| x[i] ^ y[i]);
        each_lane("and_not", a.and_not(b), &|i| x[i] & !y[i]);
        each_lane("select", a.select(b, c), &|i| x[i] & y[i] | !x[i] & z[i]);
        each_lane("xor_and", a.xor_and(b, c), &|i| x[i] ^ y[i] & z[i]);
        each_lane("low bit", a.add_bits(b, c).0, &|i| x[i] ^ y[i] ^ z[i]);
        each_lane("high bit", a.add_bits(b, c).1, &|i| x[i] & y[i] | z[i] & (x[i] | y[i]));
        each_lane("ternary", a.ternary::<0xca>(b, c), &|i| x[i] & y[i] | !x[i] & z[i]);
        each_lane("previous_bits", a.previous_bits(b), &|i| x[i] << 1 | y[i] >> 63);
        each_lane("next_bits", a.next_bits(b), &|i| x[i] >> 1 | y[i] << 63);
        each_lane("previous_lanes", a.previous_lanes(b), &|i| {
            if i == 0 { y[m - 1] } else { x[i - 1] }
        });
        each_lane("next_lanes", a.next_lanes(b), &|i| if i == m - 1 { y[0] } else { x[i + 1] });
        for bits in 0..=64 {
            each_lane("shift_left", a.shift_left(bits), &|i| x[i].unbounded_shl(bits));
            each_lane("shift_right", a.shift_right(bits), &|i| x[i].unbounded_shr(bits));
        }

        let ([x, y, z], each_byte) =
            ([a, b, c].map(bytes), |name: &str, got: V, wanted: &dyn Fn(usize) -> u8| {
                (0..n).for_each(|i| assert_eq!(bytes(got)[i], wanted(i), "{name} of {n} bytes"));
            });
        each_byte("previous_bytes", a.previous_bytes(b), &|i| {
            if i == 0 { y[n - 1] } else { x[i - 1] }
        });
        each_byte("next_bytes", a.next_bytes(b), &|i| if i == n - 1 { y[0] } else { x[i + 1] });
        each_byte("first half", a.interleave(b)[0], &|i| [x, y][i % 2][i / 2]);
        each_byte("second half", a.interleave(b)[1], &|i| [x, y][i % 2][(n + i) / 2]);
        each_byte("splat_byte_of", cpu.splat_byte_of(a, 5), &|_| x[5]);
        let table = from_fn(|i| (i * 37 + 11) as u8);
        for flip in 0..64 {
            let indices = a.xor(cpu.splat_byte(flip)).and(cpu.splat_byte(63));
            each_byte("look_up", indices.look_up(&table), &|i| {
                table[usize::from(x[i] ^ flip) % 64]
            });
        }
        let packed = |i: usize| (0..8).map(|bit| u8::from([x, y, z][bit % 3][i] != 0) << bit).sum();
        each_byte("pack_rows", V::pack_rows([a, b, c, a, b, c, a, b]), &packed);
        for bit in 0..8 {
            each_byte("has_bit", a.has_bit(bit), &|i| 255 * (x[i] >> bit & 1));
            let of_mask = a.has_bit_of(cpu.splat_byte(1 << bit));
            each_byte("has_bit_of", of_mask, &|i| 255 * (x[i] >> bit & 1));
            let cleared = a.and_not(cpu.splat_byte(1 << bit));
            let wanted = |i: usize| x[i] & !(1 << bit) | u8::from(y[i] != 0) << bit;
            each_byte("with_bit", cleared.with_bit(bit, b), &wanted);
        }

        for len in 0..n {
            let mut first = [7; 64];
            a.write_first(&mut first[..len]);
            assert_eq!(first, from_fn(|i| if i < len { x[i] } else { 7 }), "{len} of {n} bytes");
        }
        let mut unpacked = [7; 64];
        cpu.unpack(a.to_bits(), &mut unpacked);
        assert_eq!(unpacked, x.map(|byte| if byte == 0 { 0 } else { 255 }), "bits of {n} bytes");
    }
}

#[test]
fn each_method_does_what_the_trait_says() {
    Backend::available().for_each(|backend| backend.run(Methods));
}
