orrery_library(audio USES scene asset PACKAGES openal)
