"""The names that JavaScript and a browser give every script."""

GLOBALS = frozenset(
    """
    Array BigInt Blob Boolean DOMParser Date Error File FileReader FormData Image Infinity Intl JSON Map Math NaN Number
    Object Promise RangeError RegExp Set String Symbol TextDecoder TextEncoder TypeError URL URLSearchParams WeakMap
    WeakSet alert arguments atob btoa clearInterval clearTimeout confirm console decodeURI decodeURIComponent encodeURI
    encodeURIComponent escape event history isFinite isNaN localStorage location navigator parseFloat parseInt prompt
    screen sessionStorage setInterval setTimeout structuredClone undefined unescape
    """.split()  # noqa: SIM905
)

RISKY_GLOBALS = {
    "document": "reaches into the page's elements, which are not those of WebSquare",
    "window": "reaches into the browser's window, which no longer holds the screen's names",
    "eval": "runs code that the rules cannot see",
}
"""These still exist after the conversion, but may no longer do the same."""

METHODS = frozenset(
    """
    add apply at bind call catch charAt charCodeAt clear codePointAt concat delete endsWith entries every exec fill
    filter finally find findIndex findLast findLastIndex flat flatMap forEach get getDate getDay getFullYear getHours
    getMilliseconds getMinutes getMonth getSeconds getTime getTimezoneOffset getYear has hasOwnProperty includes indexOf
    join keys lastIndexOf localeCompare map match matchAll normalize padEnd padStart parseFromString pop preventDefault
    push reduce reduceRight repeat replace replaceAll reverse search set setDate setFullYear setHours setMinutes
    setMonth setSeconds setTime setYear shift slice some sort splice split startsWith stopPropagation substr substring
    test then toFixed toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toLowerCase toPrecision
    toString toUpperCase trim trimEnd trimStart unshift valueOf values
    """.split()  # noqa: SIM905
)
"""Of strings, numbers, arrays, dates, functions, promises and events."""
