; bytes: out=n a=3*n b=0
; Packed RGB to gray with 14-bit coefficients and rounding.
source_filename = "plain/gray_14_bits.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %74

7:
  %8 = icmp ult i32 %3, 16
  br i1 %8, label %71, label %9

9:
  %10 = icmp ult i32 %3, 128
  br i1 %10, label %42, label %11

11:
  %12 = and i32 %3, 112
  %13 = and i32 %3, 2147483520
  br label %14

14:
  %15 = phi i32 [ 0, %11 ], [ %34, %14 ]
  %16 = mul i32 %15, 3
  %17 = getelementptr i8, ptr %1, i32 %16
  %18 = load <384 x i8>, ptr %17, align 1, !tbaa !6
  %19 = shufflevector <384 x i8> %18, <384 x i8> poison, <128 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45, i32 48, i32 51, i32 54, i32 57, i32 60, i32 63, i32 66, i32 69, i32 72, i32 75, i32 78, i32 81, i32 84, i32 87, i32 90, i32 93, i32 96, i32 99, i32 102, i32 105, i32 108, i32 111, i32 114, i32 117, i32 120, i32 123, i32 126, i32 129, i32 132, i32 135, i32 138, i32 141, i32 144, i32 147, i32 150, i32 153, i32 156, i32 159, i32 162, i32 165, i32 168, i32 171, i32 174, i32 177, i32 180, i32 183, i32 186, i32 189, i32 192, i32 195, i32 198, i32 201, i32 204, i32 207, i32 210, i32 213, i32 216, i32 219, i32 222, i32 225, i32 228, i32 231, i32 234, i32 237, i32 240, i32 243, i32 246, i32 249, i32 252, i32 255, i32 258, i32 261, i32 264, i32 267, i32 270, i32 273, i32 276, i32 279, i32 282, i32 285, i32 288, i32 291, i32 294, i32 297, i32 300, i32 303, i32 306, i32 309, i32 312, i32 315, i32 318, i32 321, i32 324, i32 327, i32 330, i32 333, i32 336, i32 339, i32 342, i32 345, i32 348, i32 351, i32 354, i32 357, i32 360, i32 363, i32 366, i32 369, i32 372, i32 375, i32 378, i32 381>
  %20 = shufflevector <384 x i8> %18, <384 x i8> poison, <128 x i32> <i32 1, i32 4, i32 7, i32 10, i32 13, i32 16, i32 19, i32 22, i32 25, i32 28, i32 31, i32 34, i32 37, i32 40, i32 43, i32 46, i32 49, i32 52, i32 55, i32 58, i32 61, i32 64, i32 67, i32 70, i32 73, i32 76, i32 79, i32 82, i32 85, i32 88, i32 91, i32 94, i32 97, i32 100, i32 103, i32 106, i32 109, i32 112, i32 115, i32 118, i32 121, i32 124, i32 127, i32 130, i32 133, i32 136, i32 139, i32 142, i32 145, i32 148, i32 151, i32 154, i32 157, i32 160, i32 163, i32 166, i32 169, i32 172, i32 175, i32 178, i32 181, i32 184, i32 187, i32 190, i32 193, i32 196, i32 199, i32 202, i32 205, i32 208, i32 211, i32 214, i32 217, i32 220, i32 223, i32 226, i32 229, i32 232, i32 235, i32 238, i32 241, i32 244, i32 247, i32 250, i32 253, i32 256, i32 259, i32 262, i32 265, i32 268, i32 271, i32 274, i32 277, i32 280, i32 283, i32 286, i32 289, i32 292, i32 295, i32 298, i32 301, i32 304, i32 307, i32 310, i32 313, i32 316, i32 319, i32 322, i32 325, i32 328, i32 331, i32 334, i32 337, i32 340, i32 343, i32 346, i32 349, i32 352, i32 355, i32 358, i32 361, i32 364, i32 367, i32 370, i32 373, i32 376, i32 379, i32 382>
  %21 = shufflevector <384 x i8> %18, <384 x i8> poison, <128 x i32> <i32 2, i32 5, i32 8, i32 11, i32 14, i32 17, i32 20, i32 23, i32 26, i32 29, i32 32, i32 35, i32 38, i32 41, i32 44, i32 47, i32 50, i32 53, i32 56, i32 59, i32 62, i32 65, i32 68, i32 71, i32 74, i32 77, i32 80, i32 83, i32 86, i32 89, i32 92, i32 95, i32 98, i32 101, i32 104, i32 107, i32 110, i32 113, i32 116, i32 119, i32 122, i32 125, i32 128, i32 131, i32 134, i32 137, i32 140, i32 143, i32 146, i32 149, i32 152, i32 155, i32 158, i32 161, i32 164, i32 167, i32 170, i32 173, i32 176, i32 179, i32 182, i32 185, i32 188, i32 191, i32 194, i32 197, i32 200, i32 203, i32 206, i32 209, i32 212, i32 215, i32 218, i32 221, i32 224, i32 227, i32 230, i32 233, i32 236, i32 239, i32 242, i32 245, i32 248, i32 251, i32 254, i32 257, i32 260, i32 263, i32 266, i32 269, i32 272, i32 275, i32 278, i32 281, i32 284, i32 287, i32 290, i32 293, i32 296, i32 299, i32 302, i32 305, i32 308, i32 311, i32 314, i32 317, i32 320, i32 323, i32 326, i32 329, i32 332, i32 335, i32 338, i32 341, i32 344, i32 347, i32 350, i32 353, i32 356, i32 359, i32 362, i32 365, i32 368, i32 371, i32 374, i32 377, i32 380, i32 383>
  %22 = zext <128 x i8> %19 to <128 x i32>
  %23 = mul nuw nsw <128 x i32> %22, splat (i32 4899)
  %24 = zext <128 x i8> %20 to <128 x i32>
  %25 = mul nuw nsw <128 x i32> %24, splat (i32 9617)
  %26 = zext <128 x i8> %21 to <128 x i32>
  %27 = mul nuw nsw <128 x i32> %26, splat (i32 1868)
  %28 = add nuw nsw <128 x i32> %23, splat (i32 8192)
  %29 = add nuw nsw <128 x i32> %28, %25
  %30 = add nuw nsw <128 x i32> %29, %27
  %31 = lshr <128 x i32> %30, splat (i32 14)
  %32 = trunc nuw <128 x i32> %31 to <128 x i8>
  %33 = getelementptr inbounds nuw i8, ptr %0, i32 %15
  store <128 x i8> %32, ptr %33, align 1, !tbaa !6
  %34 = add nuw i32 %15, 128
  %35 = icmp eq i32 %34, %13
  br i1 %35, label %36, label %14, !llvm.loop !7

36:
  %37 = icmp eq i32 %3, %13
  br i1 %37, label %74, label %38

38:
  %39 = mul i32 %13, 3
  %40 = getelementptr i8, ptr %1, i32 %39
  %41 = icmp eq i32 %12, 0
  br i1 %41, label %71, label %42, !prof !11

42:
  %43 = phi i32 [ %13, %38 ], [ 0, %9 ]
  %44 = and i32 %3, 2147483632
  %45 = mul i32 %44, 3
  %46 = getelementptr i8, ptr %1, i32 %45
  br label %47

47:
  %48 = phi i32 [ %43, %42 ], [ %67, %47 ]
  %49 = mul i32 %48, 3
  %50 = getelementptr i8, ptr %1, i32 %49
  %51 = load <48 x i8>, ptr %50, align 1, !tbaa !6
  %52 = shufflevector <48 x i8> %51, <48 x i8> poison, <16 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45>
  %53 = shufflevector <48 x i8> %51, <48 x i8> poison, <16 x i32> <i32 1, i32 4, i32 7, i32 10, i32 13, i32 16, i32 19, i32 22, i32 25, i32 28, i32 31, i32 34, i32 37, i32 40, i32 43, i32 46>
  %54 = shufflevector <48 x i8> %51, <48 x i8> poison, <16 x i32> <i32 2, i32 5, i32 8, i32 11, i32 14, i32 17, i32 20, i32 23, i32 26, i32 29, i32 32, i32 35, i32 38, i32 41, i32 44, i32 47>
  %55 = zext <16 x i8> %52 to <16 x i32>
  %56 = mul nuw nsw <16 x i32> %55, splat (i32 4899)
  %57 = zext <16 x i8> %53 to <16 x i32>
  %58 = mul nuw nsw <16 x i32> %57, splat (i32 9617)
  %59 = zext <16 x i8> %54 to <16 x i32>
  %60 = mul nuw nsw <16 x i32> %59, splat (i32 1868)
  %61 = add nuw nsw <16 x i32> %56, splat (i32 8192)
  %62 = add nuw nsw <16 x i32> %61, %58
  %63 = add nuw nsw <16 x i32> %62, %60
  %64 = lshr <16 x i32> %63, splat (i32 14)
  %65 = trunc nuw <16 x i32> %64 to <16 x i8>
  %66 = getelementptr inbounds nuw i8, ptr %0, i32 %48
  store <16 x i8> %65, ptr %66, align 1, !tbaa !6
  %67 = add nuw i32 %48, 16
  %68 = icmp eq i32 %67, %44
  br i1 %68, label %69, label %47, !llvm.loop !12

69:
  %70 = icmp eq i32 %3, %44
  br i1 %70, label %74, label %71

71:
  %72 = phi i32 [ 0, %7 ], [ %13, %38 ], [ %44, %69 ]
  %73 = phi ptr [ %1, %7 ], [ %40, %38 ], [ %46, %69 ]
  br label %75

74:
  ret void

75:
  %76 = phi i32 [ %95, %75 ], [ %72, %71 ]
  %77 = phi ptr [ %96, %75 ], [ %73, %71 ]
  %78 = load i8, ptr %77, align 1, !tbaa !6
  %79 = zext i8 %78 to i32
  %80 = mul nuw nsw i32 %79, 4899
  %81 = getelementptr inbounds nuw i8, ptr %77, i32 1
  %82 = load i8, ptr %81, align 1, !tbaa !6
  %83 = zext i8 %82 to i32
  %84 = mul nuw nsw i32 %83, 9617
  %85 = getelementptr inbounds nuw i8, ptr %77, i32 2
  %86 = load i8, ptr %85, align 1, !tbaa !6
  %87 = zext i8 %86 to i32
  %88 = mul nuw nsw i32 %87, 1868
  %89 = add nuw nsw i32 %80, 8192
  %90 = add nuw nsw i32 %89, %84
  %91 = add nuw nsw i32 %90, %88
  %92 = lshr i32 %91, 14
  %93 = trunc nuw i32 %92 to i8
  %94 = getelementptr inbounds nuw i8, ptr %0, i32 %76
  store i8 %93, ptr %94, align 1, !tbaa !6
  %95 = add nuw nsw i32 %76, 1
  %96 = getelementptr inbounds nuw i8, ptr %77, i32 3
  %97 = icmp eq i32 %95, %3
  br i1 %97, label %74, label %75, !llvm.loop !13
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = !{!"branch_weights", i32 16, i32 112}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8, !10, !9}
