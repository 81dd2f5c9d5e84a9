$(if $(NVCC),$(call tests_need,traffic,stand-ins))
