//! What crosses between Rust and JavaScript. The few built-ins that it takes are declared here,
//! since `js-sys` would take longer to compile than all the rest.

use std::ops::ControlFlow;

use life::{Error, Format, Pattern, Rect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Bytes that stay in JavaScript until [`Bytes::to_vec`]. For a `&[u8]`, wasm-bindgen would
    /// make a copy by itself, and trap if there were no room for it.
    #[wasm_bindgen(typescript_type = "Uint8Array")]
    pub type Bytes;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Bytes) -> f64;
    #[wasm_bindgen(js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy_in(to: &mut [u8], from: &Bytes);
    #[wasm_bindgen(js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    pub fn copy_out(to: &Bytes, from: &[u8]);

    #[wasm_bindgen(js_name = Object)]
    fn new_object() -> JsValue;
    #[wasm_bindgen(js_name = Array)]
    fn new_array() -> JsValue;
    #[wasm_bindgen(js_namespace = Reflect)]
    fn set(target: &JsValue, key: JsValue, value: JsValue);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

impl Bytes {
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let mut copy = zeros(self.length() as usize)?;
        copy_in(&mut copy, self);
        Ok(copy)
    }
}

pub fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(Error::from)?;
    items.resize(len, T::default());
    Ok(items)
}

/// A plain object: `object! { x: 1, y: 2 }`.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::values::object_of([$((stringify!($key), ::wasm_bindgen::JsValue::from($value))),*])
    };
}
pub(crate) use object;

pub fn object_of<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = new_object();
    for (key, value) in fields {
        set(&object, key.into(), value);
    }
    object
}

pub fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    let array = new_array();
    for (index, item) in items.into_iter().enumerate() {
        set(&array, index.into(), item.into());
    }
    array
}

pub fn rect(Rect { x, y, cols, rows }: Rect) -> JsValue {
    object! { x: x, y: y, cols: cols, rows: rows }
}

/// What a file in `format` would lose, and how it could be misread.
pub fn save_warnings(pattern: &Pattern, format: Format) -> JsValue {
    array(pattern.save_warnings(format).iter().map(ToString::to_string))
}

/// The moment at which a long call stops.
pub struct Deadline(f64);

impl Deadline {
    pub fn after(milliseconds: f64) -> Self {
        Self(now() + milliseconds)
    }

    pub fn poll(&self) -> ControlFlow<()> {
        if now() > self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// An `Error` with the library's message, and its `kind`.
pub struct Thrown(JsValue);

pub type Result<T> = std::result::Result<T, Thrown>;

impl Thrown {
    pub fn new(kind: life::ErrorKind, message: &str) -> Self {
        Self(JsError::new(message).into()).with("kind", format!("{kind:?}").into())
    }

    /// Adds a property.
    pub fn with(self, key: &str, value: JsValue) -> Self {
        set(&self.0, key.into(), value);
        self
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self::new(error.kind(), &error.to_string())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
