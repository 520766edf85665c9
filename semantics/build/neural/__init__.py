"""The steps that need PyTorch and a pretrained model."""
