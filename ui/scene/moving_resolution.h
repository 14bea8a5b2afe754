#pragma once

#include <QSize>

namespace dtlab {

/// How many pixels a moving 3D picture gets. It gives them up quickly when frames run late, as they do on a
/// very large screen or beside a busy program, and takes them back slowly.
class MovingResolution {
public:
    /// For a view of this many pixels.
    QSize pixelsFor(QSize full) const;
    /// `load` is the time that a frame of `drawn` pixels took, as a share of the time that it may take.
    void noteFrame(QSize drawn, double load);

private:
    double mostPixels_ = 2.2e6; ///< At first, a little more than 1920 × 1080.
    QSize lastDrawn_;
    int lateWithin_ = 0; ///< For this many more frames, a late one would be the second.
    int easyFrames_ = 0; ///< In a row.
};

} // namespace dtlab
