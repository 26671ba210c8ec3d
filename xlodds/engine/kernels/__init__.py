"""What numba compiles for the engine: small functions over plain arrays.

None uses `fastmath` or `prange`, so a result has the same bits on every processor.
"""

try:
    import numba  # noqa: F401 (every import of a kernel comes through here first)
except ImportError as error:
    # Python words it so in every language. numba's only outside DLL is the C++ runtime.
    if "DLL load failed" not in str(error):
        raise
    raise ImportError(
        "xlodds needs MSVCP140.dll. Install the Microsoft Visual C++ Redistributable from "
        "https://aka.ms/vs/17/release/vc_redist.x64.exe and try again."
    ) from None
