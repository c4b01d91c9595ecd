"""A campaign: its fights and its roster. The only writer of the store."""

from ansage.campaign.campaign import Campaign

__all__ = ["Campaign"]
