"""The figures. Each function takes results and colours, and returns one."""
