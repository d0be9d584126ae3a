# In single precision, sweeps lose their way beside large, flat shapes.
orrery_library(physics USES scene PACKAGES bullet-float64)
