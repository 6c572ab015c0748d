"""The occlusion network: where a finger, glare or blur has taken a pip from sight."""

from torch import Tensor, nn
from torch.nn import functional

from tranque.models.training.layers import convolutions

# Channels, stride and dilation. A cell sees about five tile widths.
_LAYERS = ((16, 2, 1), (32, 2, 1), (32, 1, 1), (64, 2, 1), (64, 1, 1), (64, 1, 2), (64, 1, 3))
_FIRST_LOGIT = -4.0  # few cells have a hidden half


class OcclusionNet(nn.Module):
    """RGB pictures as bytes to one logit for each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.features = convolutions(_LAYERS)
        self.out = nn.Conv2d(_LAYERS[-1][0], 1, 3, padding=1)
        assert self.out.bias is not None
        nn.init.constant_(self.out.bias, _FIRST_LOGIT)

    def forward(self, pictures: Tensor) -> Tensor:
        pixels = pictures.permute(0, 3, 1, 2).float() / 64 - 2
        cells: Tensor = self.out(self.features(pixels)).float()
        return cells


def occlusion_loss(cells: Tensor, batch: dict[str, Tensor]) -> Tensor:
    each = functional.binary_cross_entropy_with_logits(
        cells[:, 0], batch["hidden"], batch["known"], reduction="none"
    ).sum(dim=(1, 2))
    return (each * batch.get("weight", 1)).mean()
